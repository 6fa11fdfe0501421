import type { Dialect } from '../../database/database';
import { baseType, type BaseType, type Table } from '../table';

// Names come from declarations in the code, never from a request.
const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(', ');

const TYPES: Record<Dialect, Record<BaseType, string>> = {
  sqlite: { text: 'text', json: 'text', int: 'integer', real: 'real' },
  postgres: { text: 'text', json: 'text', int: 'bigint', real: 'double precision' },
};

export function createStatement({ name, columns, key }: Table, dialect: Dialect): string {
  const definitions = Object.entries(columns).map(([column, type]) => {
    // SQLite sorts text by its bytes, and both must give one order.
    const collation = dialect === 'postgres' && baseType(type) === 'text' ? ' collate "C"' : '';
    return `"${column}" ${TYPES[dialect][baseType(type)]}${collation}${type.endsWith('?') ? '' : ' not null'}`;
  });
  const clustered = dialect === 'sqlite' && !Object.values(columns).includes('json');
  return `create table "${name}" (${definitions.join(', ')}, primary key (${quoted(key)}))${clustered ? ' without rowid' : ''}`;
}

export function indexStatements({ name, indexes }: Table): string[] {
  return indexes.map((indexed, number) => `create index "${name}_${number}" on "${name}" (${quoted(indexed)})`);
}

function merged({ name, merge, owner, rank }: Table, column: string, dialect: Dialect): string {
  const [old, next] = [`"${name}"."${column}"`, `excluded."${column}"`];
  switch (merge[column]) {
    case 'sum':
      return `${old} + ${next}`;
    case 'min':
      return `${dialect === 'sqlite' ? 'min' : 'least'}(${old}, ${next})`;
    case 'max':
      return `${dialect === 'sqlite' ? 'max' : 'greatest'}(${old}, ${next})`;
    case 'owned': {
      const outranks = rank ? ` or excluded."${rank}" < "${name}"."${rank}"` : '';
      return `case when "${name}"."${owner}" = excluded."${owner}"${outranks} then ${next} else ${old} end`;
    }
    default:
      return next;
  }
}

/** SQLite's takes one row; PostgreSQL's takes an array for each column, to save round trips. */
export function upsertStatement(table: Table, dialect: Dialect): string {
  const types = Object.values(table.columns);
  if (dialect === 'sqlite') return upsert(table, dialect, `values (${types.map(() => '?').join(', ')})`);
  const arrays = types.map((type, index) => `$${index + 1}::${TYPES.postgres[baseType(type)]}[]`);
  return upsert(table, dialect, `select * from unnest(${arrays.join(', ')})`);
}

/** Puts every row of the same table in an attached SQLite file. */
export function mergeStatement(table: Table, attachedAs: string): string {
  // Without a `where`, SQLite would read the `on` that follows as a join's.
  return upsert(table, 'sqlite', `select * from ${attachedAs}."${table.name}" as other where true`);
}

function upsert(table: Table, dialect: Dialect, source: string): string {
  const { name, columns, key, merge } = table;
  const names = Object.keys(columns);
  const changes = names
    .filter((column) => !key.includes(column) && merge[column] !== 'first')
    .map((column) => `"${column}" = ${merged(table, column, dialect)}`);
  const action = changes.length > 0 ? `update set ${changes.join(', ')}` : 'nothing';
  return `insert into "${name}" (${quoted(names)}) ${source} on conflict (${quoted(key)}) do ${action}`;
}
