import type { Random } from '#game/random';
import { ALL_CELLS, COVERED, markAt, MINES, neighboursOf, UNCLAIMED, type Board } from './board';

/** The secret of a match: for each cell in order, `*` or its clue. */
export type Minefield = string;

export interface Opening {
  readonly cells: readonly number[];
  /** A digit for each of `cells`. */
  readonly clues: string;
}

export function drawMines(random: Random): number[] {
  const mines = new Set<number>();
  while (mines.size < MINES) mines.add(random.pick(ALL_CELLS));
  return [...mines].sort((a, b) => a - b);
}

export function layMinefield(mines: readonly number[]): Minefield {
  const clues = ALL_CELLS.map(() => 0);
  for (const mine of mines) for (const cell of neighboursOf(mine)) clues[cell] = (clues[cell] ?? 0) + 1;
  const mined = new Set(mines);
  return clues.map((clue, cell) => (mined.has(cell) ? UNCLAIMED : clue)).join('');
}

export const isMine = (field: Minefield, cell: number): boolean => field[cell] === UNCLAIMED;

export function unclaimedMines(field: Minefield, board: Board): number[] {
  return ALL_CELLS.filter((cell) => isMine(field, cell) && markAt(board, cell) === COVERED);
}

/** Opens covered safe cells and floods from each zero, nearest cells first. */
export function open(field: Minefield, board: Board, from: readonly number[]): Opening {
  const cells = [...from];
  let clues = '';
  for (const cell of cells) {
    const clue = field.charAt(cell);
    clues += clue;
    if (clue !== '0') continue;
    for (const next of neighboursOf(cell)) {
      if (markAt(board, next) === COVERED && !cells.includes(next)) cells.push(next);
    }
  }
  return { cells, clues };
}
