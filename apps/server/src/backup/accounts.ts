import type { Kysely } from 'kysely';
import type { AccountsDb } from '../players/accounts-database';
import { nameKey } from '../players/name-key';
import { ACCOUNT_TABLES } from './account-tables';
import type { AccountLine } from './format';

type Row = Record<string, unknown>;

const PAGE = 1000;

const columnOf = (field: string): string => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** The lines' schemas check what the tables' types would. */
const untyped = (db: AccountsDb): Kysely<Record<string, Row>> => db as unknown as Kysely<Record<string, Row>>;

/** Each table in turn. */
export async function* accountPages(db: AccountsDb): AsyncGenerator<AccountLine[]> {
  for (const { table, key, line } of ACCOUNT_TABLES) {
    const { kind, ...shape } = line.shape;
    const fields = Object.keys(shape);
    const inOrder = untyped(db).selectFrom(table).select(fields.map(columnOf)).orderBy(columnOf(key)).limit(PAGE);
    for (let after: unknown = ''; after !== undefined;) {
      const rows: Row[] = await inOrder.where(columnOf(key), '>', after).execute();
      const lines = rows.map((row) => ({
        kind: kind.value,
        ...Object.fromEntries(fields.map((field) => [field, row[columnOf(field)]])),
      }));
      if (lines.length > 0) yield lines as AccountLine[];
      after = rows.at(-1)?.[columnOf(key)];
    }
  }
}

export async function insertAccounts(db: AccountsDb, lines: readonly AccountLine[]): Promise<void> {
  for (const { table, line } of ACCOUNT_TABLES) {
    const rows = lines.filter(({ kind }) => kind === line.shape.kind.value).map(rowOf);
    if (rows.length > 0) await untyped(db).insertInto(table).values(rows).execute();
  }
}

function rowOf(line: AccountLine): Row {
  const fields = Object.entries(line).filter(([field]) => field !== 'kind');
  const row: Row = Object.fromEntries(fields.map(([field, value]) => [columnOf(field), value]));
  return line.kind === 'player' ? { ...row, name_key: nameKey(line.name) } : row;
}
