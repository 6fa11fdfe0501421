import { scoreGraph } from '#game/difficulty/predict';
import type { StateGraph } from '#game/difficulty/state-graph';
import type { Checkpoint } from '#game/editing';
import type { Forecast } from '#game/levels';
import { COLORS, MAX_SIDE, type Board } from './board';
import { estimate } from './estimate';
import type { Level } from './level';
import { boardAfter, boardsAlong, legalPushes } from './push';
import { LEVEL_BUDGET, solve } from './solver';

/** Walls never move, so the blocks tell one level's boards apart. */
function keyOf({ blocks }: Board): string {
  const codes = blocks.map(({ x, y, color }) => (y * MAX_SIDE + x) * COLORS.length + COLORS.indexOf(color));
  return String.fromCharCode(...codes.sort((one, other) => one - other));
}

function graphOf(start: Board): StateGraph<Board> {
  return {
    start,
    key: keyOf,
    successors: (board) => legalPushes(board).map(({ events }) => boardAfter(board, events)),
    solved: ({ blocks }) => blocks.length === 0,
    lowerBound: estimate,
  };
}

export function predictLevel({ board: start }: Pick<Level, 'board'>, checkpoint: Checkpoint): Forecast {
  const solution = solve(start, LEVEL_BUDGET, checkpoint);
  const moves = solution.verdict === 'solvable' ? solution.line : [];
  const line = boardsAlong(start, moves);
  return { score: scoreGraph(graphOf(start), line, checkpoint), baseline: moves.length || null };
}
