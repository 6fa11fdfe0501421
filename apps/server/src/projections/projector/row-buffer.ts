import type { Rows } from '../projection';
import { baseType, type BaseType, type Merge, type RowOf, type Table } from '../table';

type Row = Record<string, unknown>;

interface Column {
  readonly name: string;
  readonly type: BaseType;
  readonly nullable: boolean;
  readonly merge: Merge | undefined;
}

/** A longer key would not fit in a PostgreSQL index. */
const MAX_KEY_LENGTH = 600;

function holds({ type, nullable }: Column, value: unknown): boolean {
  if (value === null) return nullable;
  if (type === 'int') return Number.isSafeInteger(value);
  // PostgreSQL cannot store a NUL.
  if (type === 'text') return typeof value === 'string' && !value.includes('\0');
  return type === 'real' ? Number.isFinite(value) : value !== undefined;
}

function merged(merge: Merge | undefined, old: unknown, next: unknown, owned: boolean): unknown {
  switch (merge) {
    case undefined:
      return next;
    case 'owned':
      return owned ? next : old;
    case 'first':
      return old;
    case 'sum':
      return (old as number) + (next as number);
    case 'min':
      return Math.min(old as number, next as number);
    case 'max':
      return Math.max(old as number, next as number);
  }
}

class TableBuffer {
  private readonly rows = new Map<string, unknown[]>();
  private readonly columns: readonly Column[];
  private readonly keyIndexes: readonly number[];
  private readonly ownerIndex: number;
  private readonly rankIndex: number;

  constructor(private readonly table: Table) {
    this.columns = Object.entries(table.columns).map(([name, type]) => ({
      name,
      type: baseType(type),
      nullable: type.endsWith('?'),
      merge: table.merge[name],
    }));
    const names = Object.keys(table.columns);
    this.keyIndexes = table.key.map((name) => names.indexOf(name));
    this.ownerIndex = names.indexOf(table.owner ?? '');
    this.rankIndex = names.indexOf(table.rank ?? '');
  }

  put(row: Row): void {
    const { columns, table } = this;
    const values = columns.map((column) => {
      const value = row[column.name];
      if (holds(column, value)) return value;
      throw new TypeError(`${table.name}.${column.name} is of type ${column.type} and cannot hold ${String(value)}.`);
    });
    const key = this.keyIndexes.map((index) => values[index]).join('\0');
    if (key.length > MAX_KEY_LENGTH) throw new RangeError(`A key of ${table.name} is too long.`);
    const old = this.rows.get(key);
    if (!old) return void this.rows.set(key, values);
    const owned =
      old[this.ownerIndex] === values[this.ownerIndex] || Number(values[this.rankIndex]) < Number(old[this.rankIndex]);
    columns.forEach(({ merge }, index) => (old[index] = merged(merge, old[index], values[index], owned)));
  }

  /** Sorted, so that projectors that share rows lock them in one order. */
  drain(): unknown[][] {
    const rows = [...this.rows.keys()].sort().map((key) => this.rows.get(key) as unknown[]);
    for (const [index, { type }] of this.columns.entries()) {
      if (type === 'json') for (const row of rows) row[index] = JSON.stringify(row[index]);
    }
    this.rows.clear();
    return rows;
  }
}

/** Gathers a batch's rows, so that each is written once. A bad value is refused here, where it harms one match. */
export class RowBuffer implements Rows {
  private readonly buffers = new Map<Table, TableBuffer>();

  constructor(private readonly tables: readonly Table[]) {}

  put<T extends Table>(table: T, row: RowOf<T>): void {
    let buffer = this.buffers.get(table);
    if (!buffer) {
      if (!this.tables.includes(table)) throw new Error(`No projection lists the table ${table.name}.`);
      this.buffers.set(table, (buffer = new TableBuffer(table)));
    }
    buffer.put(row);
  }

  /** Each table's rows, as values in the order of its columns. */
  *drain(): Generator<[Table, unknown[][]]> {
    for (const table of this.tables) {
      const buffer = this.buffers.get(table);
      if (buffer) yield [table, buffer.drain()];
    }
  }
}
