import { CELLS, COVERED, isClaimed, isClue, neighboursOf, type Board } from './board';

/** An open clue says that exactly `mines` of these undecided cells hold one. */
export interface Constraint {
  readonly cells: readonly number[];
  readonly mines: number;
}

/** What the public board says about its covered cells. */
export interface Knowledge {
  /** By cell: 1 for a known mine, 0 for a known safe cell, `UNDECIDED`, or NaN when not covered. */
  readonly cells: readonly number[];
  readonly constraints: readonly Constraint[];
  /** The mines among the undecided cells. */
  readonly mines: number;
}

export const UNDECIDED = -1;

export function readClues(board: Board, minesLeft: number): Knowledge {
  const marks = board.join('');
  const cells: number[] = [];
  const constraints: Constraint[] = [];
  for (let cell = 0; cell < CELLS; cell++) {
    const mark = marks.charAt(cell);
    cells.push(mark === COVERED ? UNDECIDED : NaN);
    if (!isClue(mark)) continue;
    const covered: number[] = [];
    let mines = Number(mark);
    for (const neighbour of neighboursOf(cell)) {
      const beside = marks.charAt(neighbour);
      if (beside === COVERED) covered.push(neighbour);
      else if (isClaimed(beside)) mines -= 1;
    }
    if (covered.length > 0) constraints.push({ cells: covered, mines });
  }
  return { cells, constraints, mines: minesLeft };
}

/** Applies, until nothing changes, the two deductions that need one clue only: all safe, or all mines. */
export function deduce(knowledge: Knowledge): Knowledge {
  const cells = [...knowledge.cells];
  let { constraints, mines } = knowledge;
  for (let changed = true; changed;) {
    changed = false;
    const open: Constraint[] = [];
    for (const constraint of constraints) {
      const narrowed = narrow(constraint, cells);
      if (narrowed.mines > 0 && narrowed.mines < narrowed.cells.length) {
        open.push(narrowed);
        continue;
      }
      for (const cell of narrowed.cells) cells[cell] = narrowed.mines > 0 ? 1 : 0;
      mines -= narrowed.mines;
      changed ||= narrowed.cells.length > 0;
    }
    constraints = open;
  }
  return { cells, constraints, mines };
}

function narrow(constraint: Constraint, known: readonly number[]): Constraint {
  if (constraint.cells.every((cell) => known[cell] === UNDECIDED)) return constraint;
  return {
    cells: constraint.cells.filter((cell) => known[cell] === UNDECIDED),
    mines: constraint.mines - constraint.cells.filter((cell) => known[cell] === 1).length,
  };
}

/** By cell, the chance of a mine; NaN for a cell that is not covered. */
export type Odds = readonly number[];

/** Odds as a person would guess them: each cell by its most promising clue, unless another clears it. */
export function estimateOdds({ cells, constraints, mines }: Knowledge): Odds {
  const odds = [...cells];
  for (const constraint of constraints) {
    const share = constraint.mines / constraint.cells.length;
    for (const cell of constraint.cells) {
      const sofar = odds[cell] ?? UNDECIDED;
      odds[cell] = sofar === 0 || share === 0 ? 0 : Math.max(sofar, share);
    }
  }
  let undecided = 0;
  for (const known of cells) if (known === UNDECIDED) undecided += 1;
  return odds.map((chance) => (chance === UNDECIDED ? mines / undecided : chance));
}
