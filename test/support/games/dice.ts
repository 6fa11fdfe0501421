import { puzzle, z } from 'kibitz/game';

/** A puzzle of chance, so no level has an optimum or a par. */
export default puzzle({
  id: 'dice',
  title: 'Dice',
  level: z.object({ goal: z.int() }),
  levels: [{ goal: 20 }],
  setup: ({ goal }) => ({ left: goal }),
  moves: {
    roll: { play: ({ left }, _, { random }) => ({ left: left - 1 - random.below(6) }) },
    step: { play: ({ left }) => ({ left: left - 1 }) },
  },
  legalMoves: () => [{ type: 'roll' }, { type: 'step' }],
  solved: ({ left }) => left <= 0,
});
