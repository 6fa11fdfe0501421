import { scorePlayouts, type Playable } from '../../difficulty/playouts';
import { scoreGraph } from '../../difficulty/predict';
import type { StateGraph } from '../../difficulty/state-graph';
import type { Checkpoint } from '../../editing';
import type { Forecast } from '../../levels';
import { seededRandom, watchDraws, type Random } from '../../random';
import { quietContext, Refused, runMove } from '../make-move';
import type { AnyMove } from '../shapes';
import type { AnyPuzzle } from './definition';
import { optimumOf, type Level } from './level';
import { setUp } from './prove';
import { canSolve, Solver } from './solver';

/** For a level with no known solution: moves tried in search of any, and how far the lower bound is trusted. */
const SEARCH = { budget: 400_000, weight: 10 };
/** A level that is set up at random gets the mean score of this many deals. */
const DEALS = 4;
/** How often a simulated player makes any move at all, in place of the one that looks best. */
const SLIP = 0.25;

export function predictLevel(puzzle: AnyPuzzle, level: Level, checkpoint: Checkpoint): Forecast | null {
  if (!puzzle.legalMoves) return null;
  const score = canSolve(puzzle) ? scoreDeals(puzzle, level, checkpoint) : null;
  return { score: score ?? scorePlayouts(playable(puzzle, level), checkpoint), baseline: optimumOf(level) };
}

/** Null if a move draws at random. */
function scoreDeals(puzzle: AnyPuzzle, level: Level, checkpoint: Checkpoint): number | null {
  const [setups, moves] = [watchDraws(seededRandom(0)), watchDraws(seededRandom(0))];
  const first = setUp(puzzle, level, setups.random);
  const others = Array.from({ length: setups.drew() ? DEALS - 1 : 0 }, () => setUp(puzzle, level, setups.random));
  const starts = [first, ...others];
  let sum = 0;
  for (const start of starts) {
    const solver = new Solver(puzzle, start, checkpoint);
    const known = level.solution && solver.isSolution(level.solution) ? { line: level.solution } : null;
    const { line } = known ?? solver.search(solver.start, SEARCH.budget / starts.length, SEARCH);
    sum += scoreGraph(graphOf(puzzle, solver, moves.random), solver.follow(solver.start, line), checkpoint);
    // The solver may have proven an optimum without meeting the move that draws.
    if (moves.drew() && !known) return null;
  }
  return sum / starts.length;
}

function legalMoves(puzzle: AnyPuzzle, state: unknown): readonly AnyMove[] {
  return puzzle.failed?.(state) ? [] : (puzzle.legalMoves?.(state, 0) ?? []);
}

/** Gives the state after a move. One that is listed and then refused changes nothing. */
function mover(puzzle: AnyPuzzle, random: Random): (state: unknown, move: AnyMove) => unknown {
  const context = quietContext(0, random);
  return (state, move) => {
    try {
      return runMove(puzzle, state, move, context);
    } catch (error) {
      if (error instanceof Refused) return state;
      throw error;
    }
  };
}

function graphOf(puzzle: AnyPuzzle, solver: Solver, random: Random): StateGraph<unknown> {
  const after = mover(puzzle, random);
  return {
    start: solver.start,
    key: (state) => solver.keyOf(state),
    successors: (state) => legalMoves(puzzle, state).map((move) => after(state, move)),
    solved: puzzle.solved,
    lowerBound: (state) => (puzzle.failed?.(state) ? Infinity : (puzzle.lowerBound?.(state) ?? 0)),
  };
}

/** Its players follow the game's `bot`, or else its lower bound where that shows them no secret, or else guess. */
function playable(puzzle: AnyPuzzle, level: Level): Playable<unknown, AnyMove> {
  const { bot, view, lowerBound } = puzzle;
  const best = (state: unknown, moves: readonly AnyMove[], random: Random): AnyMove | undefined => {
    if (bot) return bot(view ? view(state, { ended: false }) : state, moves, random);
    if (view || !lowerBound) return undefined;
    const after = mover(puzzle, random);
    const tried = random.shuffle(moves).map((move) => ({ move, bound: lowerBound(after(state, move)) }));
    return tried.reduce((nearest, other) => (other.bound < nearest.bound ? other : nearest)).move;
  };
  return {
    deal: (random) => setUp(puzzle, level, random),
    moves: (state) => legalMoves(puzzle, state),
    play(state, moves, random) {
      const meant = random.chance(SLIP) ? undefined : best(state, moves, random);
      return mover(puzzle, random)(state, meant ?? random.pick(moves));
    },
    solved: puzzle.solved,
  };
}
