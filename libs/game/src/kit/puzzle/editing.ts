import {
  belowOptimum,
  UNNAMED_FILE,
  faulty,
  judgeFirstMoves,
  refuseRegrouping,
  withoutFileName,
  type Draft,
  type Examined,
  type Examining,
  type FirstMoves,
  type LevelEditing,
} from '../../editing';
import type { Painting } from '../../painting';
import { seededRandom, watchDraws } from '../../random';
import { accept, type Result } from '../../refusal';
import type { AnyPuzzle } from './definition';
import { naturally, ownPar, type Level, type Library } from './level';
import { setUp, unprovable } from './prove';
import { readLevels } from './read-levels';
import { Solver } from './solver';
import type { PuzzleTypes } from './types';

/** A sixth of what publishing tries, so that an answer takes a few seconds at most. */
const BUDGET = { level: 500_000, firstMoves: 40_000 };

export function editing(puzzle: AnyPuzzle): LevelEditing<PuzzleTypes> {
  return {
    fields: puzzle.level,
    painting: puzzle.painting as Painting | undefined,
    draftOf,
    copyOf(level, taken) {
      const id = freeId(taken);
      return { ...draftOf(level), id, title: `Level ${id}`, par: null };
    },
    examine: (draft, examining) => examine(puzzle, draft, examining),
    reorder,
  };
}

function draftOf(level: Level): Draft {
  const { id, title, group, fields } = level;
  return { id, title, group, par: ownPar(level), ...fields };
}

/** One more than the highest number that is an id, with as many digits. */
function freeId(taken: readonly Level[]): string {
  const numbers = taken.map(({ id }) => id).filter((id) => /^\d{1,9}$/.test(id));
  const highest = numbers.sort(naturally).at(-1) ?? String(taken.length);
  return String(Number(highest) + 1).padStart(highest.length, '0');
}

function examine(puzzle: AnyPuzzle, draft: Draft, examining: Examining<Level>): Examined<Level> {
  const { published, budget, checkpoint } = examining;
  const read = readLevels(puzzle, [{ name: UNNAMED_FILE, text: JSON.stringify(draft) }], published, {
    solves: () => false,
  });
  if (!read.ok) return faulty('invalid', read.detail);
  const level = read.value.levels[0] as Level;
  const { random, drew } = watchDraws(seededRandom(0));
  const start = setUp(puzzle, level, random);
  const view = puzzle.view ? puzzle.view(start, { ended: false }) : start;
  if (!drew() && puzzle.solved(start)) return { ...faulty('invalid', 'It is solved before the first move.'), view };
  const notes = read.value.report.map(withoutFileName);
  const unsolved = (verdict: 'unproven' | 'over-budget', note: string): Examined<Level> => {
    return { ...faulty(verdict, ''), fault: null, notes: [note, ...notes], complete: { level, draft }, view };
  };
  const why = unprovable(puzzle, drew());
  if (why) return unsolved('unproven', `No search can prove it: ${why}.`);

  const solver = new Solver(puzzle, start, checkpoint);
  const {
    verdict,
    line,
    spent: work,
    states,
  } = solver.search(solver.start, Math.min(budget ?? Infinity, BUDGET.level));
  if (verdict === 'chance') return unsolved('unproven', 'No search can prove it: a move draws at random.');
  if (verdict === 'unsolvable') return { ...faulty('unsolvable', 'No sequence of legal moves solves it.'), view, work };
  if (verdict === 'over-budget') {
    const note = `The search gave up after ${states.toLocaleString('en')} states. Publishing searches further.`;
    return { ...unsolved(verdict, note), work };
  }
  const views = solver.follow(solver.start, line);
  const par = level.par ?? examining.suggestPar(line.length);
  const fault = belowOptimum(par, line.length);
  // With `optimum` beside it, a par that equals it goes on following it.
  const completed = { ...draft, par, optimum: line.length };
  return {
    verdict: 'solvable',
    fault,
    notes,
    complete: fault ? null : { level: { ...level, par, solution: line }, draft: completed },
    view,
    line: line.map((move, index) => ({ move, view: views[index] })),
    firstMoves: budget ? null : firstMoves(puzzle, solver, views),
    work,
  };
}

/** A move does not lose if it can get back to any state of the solution, which is usually near. */
function firstMoves(puzzle: AnyPuzzle, solver: Solver, solution: readonly unknown[]): FirstMoves {
  const goals = new Map([solver.start, ...solution].map((state) => [solver.keyOf(state), state]));
  const moves = (puzzle.legalMoves?.(solver.start, 0) ?? []).map((move) => ({
    move,
    view: solver.after(solver.start, move),
  }));
  return judgeFirstMoves(
    moves.filter(({ view }) => view !== undefined),
    BUDGET.firstMoves,
    ({ view }, budget) => {
      if (goals.has(solver.keyOf(view))) return { lost: false, work: 0 };
      if (puzzle.lowerBound?.(view) === Infinity) return { lost: true, work: 0 };
      const { verdict, spent } = solver.search(view, budget, { goals, weight: 0 });
      return { lost: verdict === 'solved' ? false : verdict === 'unsolvable' || null, work: spent };
    },
  );
}

/** The levels exchange their places, so one that keeps its position is not changed. */
function reorder({ levels }: Library, ordered: readonly Level[]): Result<Level[]> {
  const refusal = refuseRegrouping(levels, ordered, ({ group }) => group);
  if (refusal) return refusal;
  const lastMoved = ordered.findLastIndex((level, index) => level !== levels[index]);
  let [anchor, behind] = ['', 0];
  // Levels that have no place, or share one, each get their own behind the last.
  const places = levels.map(({ place }) => {
    if (place === null || naturally(place, anchor) === 0) return `${anchor} ${++behind}`;
    [anchor, behind] = [place, 0];
    return place;
  });
  const placed = ordered.map((level, index) => ({ ...level, place: places[index] as string }));
  return accept(
    placed.filter(
      (level, index) => level.place !== ordered[index]?.place && (index <= lastMoved || ordered[index]?.place !== null),
    ),
  );
}
