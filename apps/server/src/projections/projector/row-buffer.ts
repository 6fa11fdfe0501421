import type { Rows } from '../projection';
import { baseType, type BaseType, type Merge, type RowOf, type Table } from '../table';

type Row = Record<string, unknown>;

const HOLDS: Record<BaseType, (value: unknown) => boolean> = {
  // PostgreSQL cannot store a NUL.
  text: (value) => typeof value === 'string' && !value.includes('\0'),
  int: Number.isSafeInteger,
  real: Number.isFinite,
  json: (value) => value !== undefined,
};

const MERGES: Record<Merge, (old: number, next: number, owned: boolean) => number> = {
  sum: (old, next) => old + next,
  min: (old, next) => Math.min(old, next),
  max: (old, next) => Math.max(old, next),
  owned: (old, next, owned) => (owned ? next : old),
  first: (old) => old,
};

/** A longer key would not fit in a PostgreSQL index. */
const MAX_KEY_LENGTH = 600;

class TableBuffer {
  private readonly rows = new Map<string, unknown[]>();
  private readonly columns;
  private readonly ownerIndex: number;

  constructor(private readonly table: Table) {
    this.columns = Object.entries(table.columns).map(([name, type]) => ({
      name,
      type,
      nullable: type.endsWith('?'),
      holds: HOLDS[baseType(type)],
      merge: table.merge[name] && MERGES[table.merge[name]],
    }));
    this.ownerIndex = this.columns.findIndex(({ name }) => name === table.owner);
  }

  put(row: Row): void {
    let key = '';
    for (const name of this.table.key) key += `${String(row[name])}\0`;
    if (key.length > MAX_KEY_LENGTH) throw new RangeError(`A key of ${this.table.name} is too long.`);
    const old = this.rows.get(key);
    const { owner } = this.table;
    const owned = owner !== undefined && old?.[this.ownerIndex] === row[owner];
    const values = this.columns.map(({ name, type, nullable, holds, merge }, index) => {
      const value = row[name];
      if (!holds(value) && !(nullable && value === null)) {
        throw new TypeError(`${this.table.name}.${name} is of type ${type} and cannot hold ${String(value)}.`);
      }
      return old && merge ? merge(old[index] as number, value as number, owned) : value;
    });
    this.rows.set(key, values);
  }

  /** Sorted, so that projectors that share rows lock them in one order. */
  values(): unknown[][] {
    return [...this.rows]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, row]) => row.map((value, at) => (this.columns[at]?.type === 'json' ? JSON.stringify(value) : value)));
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
      if (buffer) yield [table, buffer.values()];
    }
  }
}
