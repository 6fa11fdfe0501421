import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, Migrator, PostgresDialect, sql, SqliteDialect, type Migration, type SqliteDatabase } from 'kysely';
import type { Pool } from 'pg';
import { StartupError } from '../errors';
import type { Settings } from '../settings/settings';
import { BUSY_TIMEOUT_MS, openSqlite } from './sqlite';

export type Dialect = 'sqlite' | 'postgres';

/** On SQLite each part is a file of its own; on PostgreSQL they share one database. */
export type Part = 'accounts' | 'read-models' | 'snapshots' | 'feed' | 'webhooks';

export interface Database<Tables> {
  readonly db: Kysely<Tables>;
  readonly dialect: Dialect;
}

type Where = Pick<Settings, 'data' | 'databaseUrl'>;

const ROWS_PER_STATEMENT = 1000;

export function sqliteFile({ data }: Where, part: Part): string {
  return join(data, `${part}.db`);
}

/** True where opening the part would make a new file. */
export function lacksFile(where: Where, part: Part): boolean {
  return !where.databaseUrl && !existsSync(sqliteFile(where, part));
}

/** Readers that still have the old file open finish on it. */
export function deleteSqliteFile(where: Where, part: Part): void {
  for (const suffix of ['-wal', '-shm', '']) rmSync(sqliteFile(where, part) + suffix, { force: true });
}

export async function openPostgres(url: string): Promise<Pool> {
  return (await import('./postgres')).createPool(url);
}

export function onSqlite<Tables>(database: SqliteDatabase): Database<Tables> {
  return { db: new Kysely({ dialect: new SqliteDialect({ database }) }), dialect: 'sqlite' };
}

export function onPostgres<Tables>(pool: Pool): Database<Tables> {
  return { db: new Kysely({ dialect: new PostgresDialect({ pool }) }), dialect: 'postgres' };
}

/** With `prepare`, a database that fails it is closed again. */
export async function openDatabase<Tables>(
  where: Where,
  part: Part,
  prepare?: (db: Kysely<Tables>) => Promise<void>,
): Promise<Database<Tables>> {
  const database = where.databaseUrl
    ? onPostgres<Tables>(await openPostgres(where.databaseUrl))
    : onSqlite<Tables>(openSqlite(sqliteFile(where, part), { durable: part === 'accounts' }));
  try {
    await prepare?.(database.db);
  } catch (error) {
    await database.db.destroy();
    throw error;
  }
  return database;
}

/** Splits a list into parts that each fit one statement. */
export function* inParts<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let first = 0; first < items.length; first += ROWS_PER_STATEMENT)
    yield items.slice(first, first + ROWS_PER_STATEMENT);
}

/** A transaction that waits for any other of the same name, on any replica. On SQLite it waits for any writer. */
export function exclusively<Tables, Value>(
  { db, dialect }: Database<Tables>,
  name: string,
  work: (db: Kysely<Tables>) => Promise<Value>,
): Promise<Value> {
  if (dialect === 'sqlite') return db.connection().execute((connection) => withWriteLock(connection, work));
  return db.transaction().execute(async (transaction) => {
    await sql`select pg_advisory_xact_lock(hashtext(${name}))`.execute(transaction);
    return work(transaction);
  });
}

/** Kysely's `begin` takes no lock, and SQLite fails the write of one that has read if another has written meanwhile. */
async function withWriteLock<Tables, Value>(
  connection: Kysely<Tables>,
  work: (db: Kysely<Tables>) => Promise<Value>,
): Promise<Value> {
  await sql`begin immediate`.execute(connection);
  try {
    const value = await work(connection);
    await sql`commit`.execute(connection);
    return value;
  } catch (error) {
    // After some failures, such as a full disk, SQLite has rolled back already.
    await sql`rollback`.execute(connection).catch(() => undefined);
    throw error;
  }
}

export async function hasTable<Tables>({ db, dialect }: Database<Tables>, name: string): Promise<boolean> {
  const table =
    dialect === 'sqlite'
      ? sql`SELECT 1 FROM sqlite_master WHERE name = ${name}`
      : sql`SELECT 1 WHERE to_regclass(${name}) IS NOT NULL`;
  return (await table.execute(db)).rows.length > 0;
}

/** Moves SQLite's write-ahead log into the file and empties it. False, without waiting, while a reader needs it. */
export function emptyWal<Tables>(db: Kysely<Tables>): Promise<boolean> {
  return db.connection().execute(async (connection) => {
    await sql`pragma busy_timeout = 0`.execute(connection);
    try {
      const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(connection);
      return rows[0]?.busy === 0;
    } finally {
      await sql`pragma busy_timeout = ${sql.lit(BUSY_TIMEOUT_MS)}`.execute(connection);
    }
  });
}

/** The statements of each migration, by its name. Add to the end; never edit one. */
export type Migrations = Readonly<Record<string, readonly string[]>>;

/** Applies, in the order of their names and under a lock, the migrations that `name` has not had yet. */
export async function migrate<Tables>(db: Kysely<Tables>, name: string, migrations: Migrations): Promise<void> {
  const migrationOf = (statements: readonly string[]): Migration => ({
    async up(transaction) {
      for (const statement of statements) await sql.raw(statement).execute(transaction);
    },
  });
  const named = Object.entries(migrations).map(([key, statements]) => [key, migrationOf(statements)] as const);
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: () => Promise.resolve(Object.fromEntries(named)) },
    migrationTableName: `${name}_migrations`,
    migrationLockTableName: `${name}_migrations_lock`,
  }).migrateToLatest();
  if (!error) return;
  const { message } = error as Error;
  const reason = message.includes('is missing') ? 'a newer version of Kibitz wrote them' : message;
  throw new StartupError(`The ${name} tables cannot be opened: ${reason}.`, { cause: error });
}
