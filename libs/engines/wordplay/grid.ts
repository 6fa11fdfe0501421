import { cellsOf, gridSize, type Cell, type LetterCell, type Placement } from './levels/level';

const NO_CELL = ' ';
export const HIDDEN = '.';

export type Grid = readonly string[];

export function sameCell(one: Cell, other: Cell): boolean {
  return one.row === other.row && one.col === other.col;
}

export function inReadingOrder<Item extends Cell>(items: readonly Item[]): Item[] {
  return items.toSorted((one, other) => one.row - other.row || one.col - other.col);
}

export function covers({ word, row, col, direction }: Placement, cell: Cell): boolean {
  const [along, across] = direction === 'across' ? [cell.col - col, cell.row - row] : [cell.row - row, cell.col - col];
  return across === 0 && along >= 0 && along < word.length;
}

export function isHidden(grid: Grid, { row, col }: Cell): boolean {
  return grid[row]?.[col] === HIDDEN;
}

export function withLetters(grid: Grid, cells: readonly LetterCell[]): string[] {
  const rows = [...grid];
  for (const { row, col, letter } of cells) {
    const line = rows[row] ?? '';
    rows[row] = line.slice(0, col) + letter + line.slice(col + 1);
  }
  return rows;
}

export function emptyGrid(placements: readonly Placement[]): string[] {
  const { rows, cols } = gridSize(placements);
  const hidden = placements.flatMap(({ row, col, direction, word }) =>
    cellsOf({ row, col, direction, word: HIDDEN.repeat(word.length) }),
  );
  return withLetters(new Array<string>(rows).fill(NO_CELL.repeat(cols)), hidden);
}

export function countHidden(grid: Grid): number {
  return grid.join('').split(HIDDEN).length - 1;
}
