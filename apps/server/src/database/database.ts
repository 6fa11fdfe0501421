import { join } from 'node:path';
import { Kysely, Migrator, PostgresDialect, sql, SqliteDialect, type Migration } from 'kysely';
import { StartupError } from '../errors';
import type { Settings } from '../settings/settings';
import { BUSY_TIMEOUT_MS, openSqlite } from './sqlite';

export type Dialect = 'sqlite' | 'postgres';

/** On SQLite each part is a file of its own; on PostgreSQL they share one database. */
export type Part = 'accounts' | 'read-models' | 'snapshots' | 'feed';

export interface Database<Tables> {
  readonly db: Kysely<Tables>;
  readonly dialect: Dialect;
}

type Where = Pick<Settings, 'data' | 'databaseUrl'>;

const POOL_SIZE = 5;
const CONNECT_TIMEOUT_MS = 5000;

export function sqliteFile({ data }: Where, part: Part): string {
  return join(data, `${part}.db`);
}

export async function openPostgres(url: string): Promise<import('pg').Pool> {
  const { Pool, TypeOverrides, types } = await import('pg');
  // Times, counts and sums all fit a double, and SQLite gives them as numbers.
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  parsers.setTypeParser(types.builtins.NUMERIC, Number);
  const pool = new Pool({
    connectionString: url,
    max: POOL_SIZE,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    types: parsers,
  });
  // A broken connection fails the query that uses it; unheard, it would also end the process.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  return pool;
}

export async function openDatabase<Tables>(where: Where, part: Part): Promise<Database<Tables>> {
  if (where.databaseUrl) {
    const pool = await openPostgres(where.databaseUrl);
    return { db: new Kysely({ dialect: new PostgresDialect({ pool }) }), dialect: 'postgres' };
  }
  const database = openSqlite(sqliteFile(where, part), { durable: part === 'accounts' });
  return { db: new Kysely({ dialect: new SqliteDialect({ database }) }), dialect: 'sqlite' };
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

/** Applies, in the order of their names and under a lock, the migrations that `name` has not had yet. */
export async function migrate<Tables>(
  db: Kysely<Tables>,
  name: string,
  migrations: Record<string, Migration>,
): Promise<void> {
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: () => Promise.resolve(migrations) },
    migrationTableName: `${name}_migrations`,
    migrationLockTableName: `${name}_migrations_lock`,
  }).migrateToLatest();
  if (!error) return;
  const { message } = error as Error;
  const reason = message.includes('is missing') ? 'a newer version of Kibitz wrote them' : message;
  throw new StartupError(`The ${name} tables cannot be opened: ${reason}.`, { cause: error });
}
