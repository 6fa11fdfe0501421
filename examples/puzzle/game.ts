import { puzzle, z } from 'kibitz/game';
import { level } from './level';
import { painting } from './painting';
import { DIRECTIONS, distance, isFree, isStuck, next, parse } from './warehouse';

export default puzzle({
  id: 'sokoban',
  title: 'Sokoban',
  description: 'Push every box onto a goal. You cannot pull.',
  board: './board.ts',

  // Each file in ./levels is checked against this schema, and solved to find its par.
  level,
  setup: ({ rows }) => parse(rows),
  painting,

  moves: {
    step: {
      input: z.object({ direction: z.enum(DIRECTIONS) }),
      play(state, { direction }, { emit }) {
        const player = next(state, state.player, direction);
        if (!state.boxes.includes(player)) return { ...state, player };

        const to = next(state, player, direction);
        const boxes = state.boxes.map((box) => (box === player ? to : box)).sort((a, b) => a - b);
        const after = { ...state, player, boxes };
        emit('BoxPushed');
        if (state.goals.includes(to)) {
          emit('BoxPlaced', { closedSides: DIRECTIONS.filter((side) => !isFree(after, next(after, to, side))).length });
        }
        return after;
      },
    },
  },
  // Kibitz refuses any move that is not listed here, so `play` need not check again.
  legalMoves: (state) =>
    DIRECTIONS.filter((direction) => {
      const ahead = next(state, state.player, direction);
      return isFree(state, state.boxes.includes(ahead) ? next(state, ahead, direction) : ahead);
    }).map((direction) => ({ type: 'step', direction })),
  solved: ({ boxes, goals }) => boxes.every((box) => goals.includes(box)),

  // Speeds up the solver: each box must at least be pushed to its nearest goal.
  lowerBound(state) {
    const pushes = (box: number): number =>
      isStuck(state, box) ? Infinity : Math.min(...state.goals.map((goal) => distance(state, box, goal)));
    return state.boxes.reduce((sum, box) => sum + pushes(box), 0);
  },

  // Designers tune these in the dashboard, and see first what a change would have paid in past matches.
  scoring: {
    snugSides: z.int().min(0).max(3).default(2).describe('Sides of a box that must touch a wall or another box.'),
    snugPoints: z.int().min(0).max(100).default(10).describe('Points for a snug fit.'),
  },
  bonuses: {
    snug: {
      title: 'Snug fit',
      on: 'BoxPlaced',
      threshold: 'snugSides',
      points: ({ closedSides }, rules) => (closedSides >= rules.snugSides ? rules.snugPoints : 0),
    },
  },
  facts: { BoxPushed: z.object({}), BoxPlaced: z.object({ closedSides: z.int() }) },
  counters: { pushes: 'BoxPushed' },
  achievements: {
    heavyLifter: { title: 'Heavy lifter', description: 'Push a box 100 times.', on: 'BoxPushed', times: 100 },
  },
});
