import { seededRandom, watchDraws, type Random } from '../../random';
import { accept, check, refuse, type Result } from '../../refusal';
import { deepFreeze } from '../change';
import { firstState, quietContext, Refused, runMove } from '../make-move';
import type { AnyPuzzle } from './definition';
import type { Level } from './level';
import { canSolve, Solver } from './solver';

/** The state in which a level begins. It throws if the level no longer fits the game's schema. */
export function setUp(puzzle: AnyPuzzle, { id, fields }: Pick<Level, 'id' | 'fields'>, random: Random): unknown {
  const level = check(puzzle.level, fields, 'invalid-level');
  if (!level.ok)
    throw new TypeError(`Level ${id} no longer fits the game's schema (${level.detail}). Publish it again.`);
  return firstState(puzzle.setup(deepFreeze(level.value), { random }));
}

export interface Proof extends Pick<Level, 'solution'> {
  /** For the designer: the optimum, or why there is none. */
  readonly note: string;
  readonly spent: number;
}

interface Effort {
  readonly budget: number;
  /** The same level as it was published. */
  readonly earlier: Pick<Level, 'solution'> | undefined;
  /** Without it, an earlier solution that still works is taken to be the shortest still. */
  readonly afresh: boolean;
}

function proven(solution: NonNullable<Level['solution']>, spent = 0): Result<Proof> {
  return accept({ solution, note: `optimum ${solution.length}`, spent });
}

function unproven(why: string, spent = 0): Result<Proof> {
  return accept({ solution: null, note: `no optimum: ${why}`, spent });
}

/** Why no search is begun; null if one can be. */
export function unprovable(puzzle: AnyPuzzle, setUpAtRandom: boolean): string | null {
  if (!canSolve(puzzle)) return puzzle.view ? 'the puzzle has secrets' : 'the puzzle has no legalMoves';
  return setUpAtRandom ? 'it is set up at random' : null;
}

/** Finds a level's optimum where that can be done, and refuses one that is no puzzle. */
export function prove(
  puzzle: AnyPuzzle,
  level: Pick<Level, 'id' | 'fields'>,
  { budget, earlier, afresh }: Effort,
): Result<Proof> {
  const draws = seededRandom(0);
  const { random, drew } = watchDraws(draws);
  const start = setUp(puzzle, level, random);
  if (!drew() && puzzle.solved(start)) return refuse('invalid-level', 'it is solved before the first move');
  const why = unprovable(puzzle, drew());
  if (why) return unproven(why);
  // The solver's states are not frozen, so a move that changes its argument must show here.
  for (const move of puzzle.legalMoves?.(start, 0) ?? []) {
    try {
      runMove(puzzle, start, move, quietContext(0, draws));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
    }
  }

  const solver = new Solver(puzzle, start);
  const kept = earlier?.solution && solver.isSolution(earlier.solution) ? earlier.solution : null;
  if (!afresh && kept) return proven(kept);
  if (!afresh && earlier?.solution === null) return unproven('the solver found none when it was published');
  const { verdict, line, spent, states } = solver.search(solver.start, budget);
  if (verdict === 'unsolvable') {
    return refuse('level-unsolvable', 'it is unsolvable: no sequence of legal moves solves it');
  }
  if (verdict === 'solved') return proven(kept?.length === line.length ? kept : line, spent);
  if (verdict === 'chance') return unproven('a move draws at random', spent);
  if (kept) return proven(kept, spent);
  const help = puzzle.lowerBound ? 'a tighter lowerBound' : 'a lowerBound';
  return unproven(`the solver gave up after ${states.toLocaleString('en')} states, and ${help} would help it`, spent);
}
