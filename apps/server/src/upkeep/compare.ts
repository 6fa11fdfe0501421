import { sql, type Kysely } from 'kysely';
import type { Table } from '../projections/table';

type Row = Record<string, string | number | null>;

const PAGE = 1000;
const EXTRA = 'the log gives no such row';

/** A table's rows in the order of its key, which is the order of bytes on every database. */
async function* rowsOf<Schema>(db: Kysely<Schema>, { name, key }: Table): AsyncGenerator<Row, undefined> {
  const columns = sql.join(key.map((column) => sql.ref(column)));
  for (let last: Row | undefined; ;) {
    const rest = last ? sql`where (${columns}) > (${sql.join(key.map((column) => last?.[column]))})` : sql``;
    const { rows } = await sql<Row>`select * from ${sql.table(name)} ${rest} order by ${columns} limit ${PAGE}`.execute(
      db,
    );
    yield* rows;
    if (rows.length < PAGE) return;
    last = rows.at(-1);
  }
}

function compareKeys({ key }: Table, one: Row, other: Row): number {
  for (const column of key) {
    const [a, b] = [one[column], other[column]];
    if (a === b) continue;
    return typeof a === 'number' ? a - Number(b) : Buffer.compare(Buffer.from(String(a)), Buffer.from(String(b)));
  }
  return 0;
}

/** Walks both tables side by side, tells of each row that differs, and gives how many rows there should be. */
export async function compareTable<Schema>(
  table: Table,
  stored: Kysely<Schema>,
  fresh: Kysely<Schema>,
  onProblem: (text: string) => void,
): Promise<number> {
  const problem = (row: Row, text: string): void =>
    onProblem(`${table.name} (${table.key.map((column) => row[column]).join(', ')}): ${text}.`);
  const actual = rowsOf(stored, table);
  let have = (await actual.next()).value;
  let rows = 0;
  for await (const want of rowsOf(fresh, table)) {
    rows += 1;
    for (; have && compareKeys(table, have, want) < 0; have = (await actual.next()).value) problem(have, EXTRA);
    if (!have || compareKeys(table, have, want) > 0) {
      problem(want, 'the row is missing');
      continue;
    }
    const wrong = Object.keys(table.columns).filter((column) => have?.[column] !== want[column]);
    if (wrong.length > 0) problem(want, `the log gives another ${wrong.join(', ')}`);
    have = (await actual.next()).value;
  }
  for (; have; have = (await actual.next()).value) problem(have, EXTRA);
  return rows;
}
