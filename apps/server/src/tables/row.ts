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
