import Sqlite from 'better-sqlite3';
import { sql, type Kysely, type KyselyPlugin } from 'kysely';
import { lacksFile, onSqlite, openDatabase, sqliteFile, type Database } from '../database/database';
import type { Settings } from '../settings/settings';
import { stopIfAbandoned, type Task } from '../workers/task';
import { isDamage, type Where } from './storage/storage';

export type Outcome<Output> = { readonly value: Output } | { readonly damaged: true };

export type Query<Input, Output> = Task<Input, Outcome<Output>>;

/** A query that nobody waits for ends before its next statement, or with the rows of this one. */
const STOPS_IF_ABANDONED: KyselyPlugin = {
  transformQuery({ node }) {
    stopIfAbandoned();
    return node;
  },
  transformResult({ result }) {
    stopIfAbandoned();
    return Promise.resolve(result);
  },
};

let postgres: Promise<Database<unknown>> | undefined;

/**
 * Declares a reading of the read models, for `Projections.query` to run in a worker on one consistent snapshot.
 * List it in `threads/queries.ts` or `threads/analytics.ts`. `read` may throw a `CodedError`.
 * With `accounts` it can also read the account tables, which on PostgreSQL share its database anyway.
 */
export function query<Schema, Input, Output>(
  read: (db: Kysely<Schema>, input: Input, settings: Settings) => Promise<Output>,
  { accounts = false } = {},
): Query<Input, Output> {
  return async (input: Input, settings: Settings): Promise<Outcome<Output>> => {
    if (lacksFile(settings, 'read-models')) return { damaged: true };
    try {
      const db = settings.databaseUrl
        ? (await (postgres ??= openDatabase(settings, 'read-models'))).db
        : await openReader(settings);
      try {
        if (accounts && !settings.databaseUrl)
          await sql`attach ${sqliteFile(settings, 'accounts')} as accounts`.execute(db);
        const stoppable = (db as Kysely<Schema>).withPlugin(STOPS_IF_ABANDONED);
        return { value: await inSnapshot(stoppable, settings, (at) => read(at, input, settings)) };
      } finally {
        // A connection for each query never outlives a file that a rebuild has replaced.
        if (!settings.databaseUrl) await db.destroy();
      }
    } catch (error) {
      if (isDamage(error)) return { damaged: true };
      throw error;
    }
  };
}

/** For a command that has run queries on its own thread, and would otherwise wait for their idle connections. */
export async function closeQueries(): Promise<void> {
  const open = await postgres?.catch(() => undefined);
  postgres = undefined;
  await open?.db.destroy();
}

export async function openReader<Schema>(where: Where): Promise<Kysely<Schema>> {
  if (where.databaseUrl) return (await openDatabase<Schema>(where, 'read-models')).db;
  return onSqlite<Schema>(new Sqlite(sqliteFile(where, 'read-models'), { readonly: true })).db;
}

/** Everything that `read` sees is from one moment, whatever the projector does meanwhile. */
export function inSnapshot<Schema, Output>(
  db: Kysely<Schema>,
  { databaseUrl }: Where,
  read: (snapshot: Kysely<Schema>) => Promise<Output>,
): Promise<Output> {
  const builder = databaseUrl ? db.transaction().setIsolationLevel('repeatable read') : db.transaction();
  return builder.execute(async (snapshot) => {
    await sql`select id from projection_checkpoint`.execute(snapshot);
    return read(snapshot);
  });
}
