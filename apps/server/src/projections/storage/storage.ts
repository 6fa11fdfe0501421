import type Sqlite from 'better-sqlite3';
import { CompiledQuery, sql, type Kysely } from 'kysely';
import { onSqlite, openDatabase, sqliteFile, type Database } from '../../database/database';
import { openSqlite } from '../../database/sqlite';
import type { Settings } from '../../settings/settings';
import type { Table } from '../table';
import type { Bookkeeping } from './bookkeeping';
import { upsertStatement } from './statements';

export interface Where extends Pick<Settings, 'data' | 'databaseUrl'> {
  /** A SQLite file that no one else reads and that any failure discards, so it has no journal and no indexes. */
  readonly draft?: boolean;
}

export type Transaction = Kysely<Bookkeeping>;

/** The read models as their writer sees them. */
export interface Storage extends Database<Bookkeeping>, Pick<Where, 'draft'> {
  /** Projectors share the lock, and a rebuild takes it for itself. It is held until the transaction ends. */
  lock(transaction: Transaction, mode: 'shared' | 'exclusive'): Promise<void>;
  write(transaction: Transaction, table: Table, rows: readonly (readonly unknown[])[]): Promise<void>;
}

const REBUILD_LOCK = 0x6b62_7072;
const PAGE_CACHE_KIB = 32_000;
/** A rarer checkpoint copies a hot page once for many batches, but its sync holds up the log's commits for longer. */
const WAL_CHECKPOINT_PAGES = 2000;

export async function openStorage(where: Where): Promise<Storage> {
  if (!where.databaseUrl) return sqliteStorage(where);
  return {
    ...(await openDatabase<Bookkeeping>(where, 'read-models')),
    async lock(transaction, mode) {
      const take = mode === 'shared' ? sql`pg_advisory_xact_lock_shared` : sql`pg_advisory_xact_lock`;
      await sql`select ${take}(${sql.lit(REBUILD_LOCK)})`.execute(transaction);
    },
    async write(transaction, table, rows) {
      const columns = Object.keys(table.columns).map((_, index) => rows.map((row) => row[index]));
      await transaction.executeQuery(CompiledQuery.raw(upsertStatement(table, 'postgres'), columns));
    },
  };
}

export function openSqliteStorage(where: Where): Sqlite.Database {
  const database = openSqlite(sqliteFile(where, 'read-models'), { durable: false });
  database.pragma(`cache_size = -${PAGE_CACHE_KIB}`);
  database.pragma(`wal_autocheckpoint = ${WAL_CHECKPOINT_PAGES}`);
  if (where.draft) database.unsafeMode().exec('pragma journal_mode = OFF; pragma synchronous = OFF');
  return database;
}

function sqliteStorage(where: Where): Storage {
  const database = openSqliteStorage(where);
  const prepared = new Map<Table, Sqlite.Statement>();
  return {
    ...onSqlite<Bookkeeping>(database),
    draft: where.draft,
    // SQLite admits one writing transaction at a time.
    lock: () => Promise.resolve(),
    write(_, table, rows) {
      const statement = prepared.get(table) ?? database.prepare(upsertStatement(table, 'sqlite'));
      prepared.set(table, statement);
      for (const row of rows) statement.run(row);
      return Promise.resolve();
    },
  };
}

const UNDEFINED_TABLE = '42P01';

/** A row that the database could read and Kibitz cannot. */
export class DamagedRow extends Error {}

export function isDamage(error: unknown): boolean {
  if (error instanceof DamagedRow) return true;
  const { code = '', message = '' } = error as { code?: unknown; message?: string };
  return (
    /^SQLITE_(CORRUPT|NOTADB)/.test(String(code)) || code === UNDEFINED_TABLE || message.startsWith('no such table')
  );
}
