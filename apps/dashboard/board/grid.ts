import { isRecord } from '#game/file-fields';

export type Cell = string | number | boolean | null;

export interface Grid {
  readonly rows: readonly (readonly Cell[])[];
  /** Set when the game keeps its cells in one list, and so names each by its place in it. */
  readonly flat: boolean;
}

type Fields = Record<string, unknown>;

export const isCell = (value: unknown): value is Cell => value === null || typeof value !== 'object';

const WIDTHS = ['width', 'columns', 'cols', 'size'];
const HEIGHTS = ['height', 'rows', 'size'];
const GRID_NAMES = /^(board|cells|grid|squares|tiles)$/;
/** What tells the rows of a map from a list of words. */
const MAP_MARKS = /[#._]/;
/** Lists of lists that have a row for each seat, and are equally long only now and then. */
const NOT_GRIDS = /(hands|piles|stacks|tricks|discards)$/i;
const LONGEST_SIDE = 64;

const isSide = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) > 1 && (value as number) <= LONGEST_SIDE;

function sizeIn(fields: Fields): { width?: number; height?: number } {
  const [width, height] = [WIDTHS, HEIGHTS].map((names) => names.map((name) => fields[name]).find(isSide));
  return { width, height };
}

function inRows(cells: readonly Cell[], width: number): Grid {
  const rows = Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width));
  return { rows, flat: true };
}

function flatGrid(cells: readonly Cell[], name: string, beside: Fields): Grid | null {
  const { width = Math.sqrt(cells.length), height } = sizeIn(beside);
  // Without a height, only its name tells a list of cells from any other.
  const fits = height ? width * height === cells.length : GRID_NAMES.test(name) && cells.length % width === 0;
  return fits && isSide(width) ? inRows(cells, width) : null;
}

function rowsOf(list: readonly unknown[], name: string): Cell[][] | null {
  const length = (list[0] as { length?: number } | null)?.length;
  if (list.every((row) => Array.isArray(row) && row.length === length && row.every(isCell))) {
    const lists = list as Cell[][];
    return name === 'columns' ? (lists[0] ?? []).map((_, row) => lists.map((column) => column[row] ?? null)) : lists;
  }
  if (!list.every((row) => typeof row === 'string')) return null;
  const even = list.every((row) => row.length === length);
  const marked = GRID_NAMES.test(name) || list.some((row) => MAP_MARKS.test(row));
  return (even && marked) || list.every((row) => row.includes('#')) ? list.map((row) => [...row]) : null;
}

/** Reads a value as a grid if it looks like one: rows of cells, lines of a map, or a list whose width is `beside` it. */
export function asGrid(value: unknown, name = '', beside: Fields = {}): Grid | null {
  const list: unknown = typeof value === 'string' ? value.split('\n') : value;
  if (!Array.isArray(list) || list.length < 2 || NOT_GRIDS.test(name)) return null;
  const rows = rowsOf(list, name);
  if (rows?.length && rows.every((row) => row.length > 1)) return { rows, flat: false };
  return list.every(isCell) ? flatGrid(list, name, beside) : null;
}

/** In `{ size: 3, lit: [0, 4] }`, the only list says which cells are marked. */
function markedCells(fields: Fields): [name: string, Grid][] {
  const { width = 0, height = 0 } = sizeIn(fields);
  const [[name = '', list] = [], ...others] = Object.entries(fields).filter(([, value]) => !isCell(value));
  const cells = Array.from({ length: width * height }, (_, cell) => cell);
  if (others.length > 0 || cells.length === 0 || !Array.isArray(list)) return [];
  if (!list.every((cell: unknown) => cells.includes(cell as number))) return [];
  const marks = cells.map((cell) => list.includes(cell));
  return [[name, inRows(marks, width)]];
}

/** The grids among an object's fields, by name. */
export function gridsIn(fields: Fields): Map<string, Grid> {
  const grids = Object.entries(fields).flatMap(([name, value]): [string, Grid][] => {
    const grid = asGrid(value, name, fields);
    return grid ? [[name, grid]] : [];
  });
  return new Map(grids.length > 0 ? grids : markedCells(fields));
}

/** Whether a field says only what a grid beside it shows. */
export function isSizeOf({ rows }: Grid, name: string, value: unknown): boolean {
  return (WIDTHS.includes(name) && value === rows[0]?.length) || (HEIGHTS.includes(name) && value === rows.length);
}

/** The grid that a view's moves can be taken to mean: its only one. */
export function mainGrid(view: unknown): Grid | null {
  if (!isRecord(view)) return asGrid(view, 'board');
  const [grid = null, another] = gridsIn(view).values();
  return another ? null : grid;
}
