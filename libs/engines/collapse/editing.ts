import { MAX_STARS } from '#game/attempts';
import {
  belowOptimum,
  UNNAMED_FILE,
  faulty,
  judgeFirstMoves,
  refuseRegrouping,
  withoutFileName,
  type Checkpoint,
  type Draft,
  type Examined,
  type Examining,
  type FirstMoves,
  type LevelEditing,
} from '#game/editing';
import type { Painting } from '#game/painting';
import { accept, refuse, type Result } from '#game/refusal';
import type { Board } from './board';
import { estimate } from './estimate';
import type { Level, Library } from './level';
import { readSet, type Draft as Unsolved } from './level-set';
import { MAX_MOVES } from './limits';
import { painting } from './painting';
import { boardAfter, boardsAlong, legalPushes } from './push';
import { LEVEL_BUDGET, solve } from './solver';
import type { CollapseTypes } from './types';

const BUDGET = { level: LEVEL_BUDGET, firstMoves: 200_000 };

export const editing: LevelEditing<CollapseTypes> = {
  painting: painting as unknown as Painting,
  draftOf,
  copyOf,
  examine,
  reorder,
};

function draftOf({ id, world, number, title, board, par, hints }: Level): Draft {
  const blocks = board.blocks.map(({ x, y, color }) => ({ x, y, color }));
  const layout = { grid: { width: board.width, height: board.height }, blocks, walls: board.walls };
  return { id, world: world.id, level: number, title, ...layout, objective: { type: 'clear_all' }, par, hints };
}

function copyOf(level: Level, taken: readonly Level[]): Draft {
  const world = level.world.id;
  const idAt = (number: number): string => `w${world}_${String(number).padStart(2, '0')}`;
  let number = 1 + Math.max(...taken.filter((each) => each.world.id === world).map((each) => each.number));
  while (taken.some(({ id }) => id === idAt(number))) number += 1;
  return { ...draftOf(level), id: idAt(number), level: number, title: `Level ${number}`, par: null, hints: [] };
}

function examine(draft: Draft, examining: Examining<Level>): Examined<Level> {
  const { published, budget, checkpoint } = examining;
  const set = readSet(
    [{ name: UNNAMED_FILE, text: JSON.stringify({ ...draft, par: draft.par ?? MAX_MOVES }) }],
    published,
  );
  if (!set.ok) return faulty('invalid', set.detail);
  const { level } = set.value.drafts[0] as Unsolved;
  const { board } = level;
  const solution = solve(board, Math.min(budget ?? Infinity, BUDGET.level), checkpoint);
  const found = { view: board, work: solution.work };
  if (solution.verdict === 'unknown') {
    return { ...faulty('over-budget', "The solver's budget ran out. Try fewer blocks or a smaller grid."), ...found };
  }
  if (solution.verdict === 'unsolvable') {
    const why = estimate(board) === Infinity ? 'The colours can never pair off.' : 'No line of moves clears the board.';
    return { ...faulty('unsolvable', why), ...found };
  }
  const optimum = solution.line.length;
  const par = (draft.par ?? null) === null ? Math.min(MAX_MOVES, examining.suggestPar(optimum)) : level.par;
  const fault = belowOptimum(par, optimum);
  const views = boardsAlong(board, solution.line);
  return {
    ...found,
    verdict: 'solvable',
    fault,
    notes: set.value.remarks.map(withoutFileName),
    complete: fault ? null : { level: { ...level, par, optimum }, draft: { ...draft, par } },
    line: solution.line.map((move, index) => ({ move: { type: 'push', ...move }, view: views[index] })),
    firstMoves: budget ? null : firstMoves(board, checkpoint),
  };
}

function firstMoves(board: Board, checkpoint: Checkpoint): FirstMoves {
  const moves = legalPushes(board).map(({ move, events }) => ({
    move: { type: 'push', ...move },
    view: boardAfter(board, events),
  }));
  return judgeFirstMoves(moves, BUDGET.firstMoves, ({ view }, budget) => {
    const { verdict, work } = solve(view, budget, checkpoint);
    return { lost: verdict === 'unknown' ? null : verdict === 'unsolvable', work };
  });
}

/** Progress refers to ids, so the levels of a world can exchange their places in it. */
function reorder({ levels }: Library, ordered: readonly Level[]): Result<Level[]> {
  const refusal = refuseRegrouping(levels, ordered, ({ world }) => `World ${world.id}`);
  if (refusal) return refusal;
  const moved: Level[] = [];
  for (const [index, level] of ordered.entries()) {
    const { number } = levels[index] as Level;
    if (number === level.number) continue;
    const onOffer = MAX_STARS * ordered.slice(0, index).filter(({ world }) => world.id === level.world.id).length;
    if ((level.starsRequired ?? 0) > onOffer) {
      const detail = `${level.title} opens at ${level.starsRequired} stars, and only ${onOffer} could be earned before it.`;
      return refuse('invalid-order', detail, 'invalid');
    }
    moved.push({ ...level, number });
  }
  return accept(moved);
}
