export interface Row {
  /** Where it begins. */
  readonly line: number;
  /** The same array from row to row, until the columns change. */
  readonly headers: readonly string[];
  /** Text in CSV, and any value in JSON Lines. There may be fewer than there are headers. */
  readonly cells: readonly unknown[];
  /** Why the cells cannot be trusted. */
  readonly fault?: string;
}

export interface Table {
  /** In JSON Lines, the keys of the first rows; later rows may have others. */
  readonly headers: readonly string[];
  /** Null for JSON Lines. */
  readonly delimiter: string | null;
  readonly batches: AsyncIterable<Row[]>;
}

/** A cell of either format as trimmed text. What is nested is only hinted at, since it may be of any depth. */
export function textOf(cell: unknown): string {
  if (typeof cell === 'string') return cell.trim();
  if (typeof cell === 'number' || typeof cell === 'boolean') return String(cell);
  if (cell === undefined || cell === null) return '';
  return Array.isArray(cell) ? '[…]' : '{…}';
}
