export type Cell = string | number | boolean | null;

export interface Grid {
  readonly rows: readonly (readonly Cell[])[];
  /** Set when the game keeps the cells in one list, and so names each by its place in it. */
  readonly flat: boolean;
}

export const isCell = (value: unknown): value is Cell => value === null || typeof value !== 'object';

const WIDTHS = ['width', 'columns', 'cols'];
const HEIGHTS = ['height', 'rows'];
const GRID_NAMES = /^(board|cells|grid|squares|tiles)$/;
/** What tells the rows of a map from a list of words. */
const MAP_MARKS = /[#._]/;

function numberAmong(fields: Record<string, unknown>, names: readonly string[]): number | undefined {
  return names.map((name) => fields[name]).find((value) => typeof value === 'number');
}

function widthOf({ length }: readonly Cell[], name: string, beside: Record<string, unknown>): number | undefined {
  const size = numberAmong(beside, ['size']) ?? (GRID_NAMES.test(name) ? Math.sqrt(length) : undefined);
  const width = numberAmong(beside, WIDTHS);
  if (width === undefined) return size !== undefined && size ** 2 === length ? size : undefined;
  const height = numberAmong(beside, HEIGHTS);
  // Without a height, a list of a few positions could be taken for the cells themselves.
  const fits = height === undefined ? GRID_NAMES.test(name) && length % width === 0 : width * height === length;
  return fits ? width : undefined;
}

function rowsOf(list: readonly unknown[]): Cell[][] | null {
  const { length } = list[0] as { length?: number };
  if (list.every((row) => Array.isArray(row) && row.length === length && row.every(isCell))) return list as Cell[][];
  if (!list.every((row) => typeof row === 'string')) return null;
  const isMap =
    list.every((row) => row.length === length && MAP_MARKS.test(row)) || list.every((row) => row.includes('#'));
  return isMap ? list.map((row) => [...row]) : null;
}

/** Reads a value as a grid if it looks like one: rows of cells, lines of a map, or a list whose width is `beside` it. */
export function asGrid(value: unknown, name = '', beside: Record<string, unknown> = {}): Grid | null {
  const list: unknown = typeof value === 'string' ? value.split('\n') : value;
  if (!Array.isArray(list) || list.length < 2) return null;
  const rows = list[0] === null ? null : rowsOf(list);
  if (rows) return rows.every((row) => row.length > 1) ? { rows, flat: false } : null;
  const width = list.every(isCell) ? widthOf(list, name, beside) : undefined;
  if (width === undefined || !Number.isInteger(width) || width < 2) return null;
  const flat = Array.from({ length: list.length / width }, (_, row) => list.slice(row * width, (row + 1) * width));
  return { rows: flat as Cell[][], flat: true };
}
