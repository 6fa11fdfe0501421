export const MIN_WORD_LENGTH = 3;
export const MAX_WHEEL_LETTERS = 7;

export const DIRECTIONS = ['across', 'down'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface Cell {
  readonly row: number;
  readonly col: number;
}

/** A word on the grid, from its first cell. The grid's top row and left column are 0. */
export interface Placement extends Cell {
  readonly word: string;
  readonly direction: Direction;
  /** Marks the coin word, which touches no other. A level has at most one. */
  readonly standalone: boolean;
}

/** Letters and words are upper case. */
export interface Level {
  /** `number` as text. */
  readonly id: string;
  readonly number: number;
  /** The wheel. Its order often spells an answer, so it is a secret. */
  readonly letters: string;
  /** The grid words, the coin word included: one for each placement. */
  readonly words: readonly string[];
  readonly bonusWords: readonly string[];
  readonly group: string;
  readonly pack: string;
  readonly placements: readonly Placement[];
}

export interface LetterCell extends Cell {
  readonly letter: string;
}

export interface GridSize {
  readonly rows: number;
  readonly cols: number;
}

export function cellKey({ row, col }: Cell): string {
  return `${row},${col}`;
}

/** A word's cells in reading order. */
export function cellsOf({ word, row, col, direction }: Omit<Placement, 'standalone'>): LetterCell[] {
  return [...word].map((letter, offset) =>
    direction === 'across' ? { row, col: col + offset, letter } : { row: row + offset, col, letter },
  );
}

/** Every cell of the grid once, by `cellKey`. */
export function gridCells(placements: readonly Placement[]): Map<string, LetterCell> {
  return new Map(placements.flatMap(cellsOf).map((cell) => [cellKey(cell), cell]));
}

export function gridSize(placements: readonly Placement[]): GridSize {
  let rows = 0;
  let cols = 0;
  for (const { word, row, col, direction } of placements) {
    rows = Math.max(rows, row + (direction === 'down' ? word.length : 1));
    cols = Math.max(cols, col + (direction === 'across' ? word.length : 1));
  }
  return { rows, cols };
}

/** Whether the wheel has the word's letters, using each at most once. */
export function canSpell(word: string, letters: string): boolean {
  let left = letters;
  for (const letter of word) {
    if (!left.includes(letter)) return false;
    left = left.replace(letter, '');
  }
  return true;
}

/** The letters in alphabetical order: the same for all anagrams, and so no hint at any of them. */
export function sortLetters(letters: string): string {
  return Array.from(letters).sort().join('');
}
