import { sql, type Kysely } from 'kysely';
import { migrate, openDatabase } from '../database/database';
import { pause } from '../runtime/timers';
import type { Settings } from '../settings/settings';
import type { Position } from '../store/event-store';

const RELAY_LOCK = 0x6b62_726c;
const TRY_EVERY_MS = 1000;
/** PostgreSQL ends the session, and so frees the lock, of a holder that has been silent this long. */
const SILENCE = '15s';

interface FeedTables {
  feed_checkpoints: { log_id: string; topic: string; position: string };
}

const MIGRATIONS = {
  '001-checkpoints': [
    `CREATE TABLE feed_checkpoints (
       log_id text NOT NULL,
       topic text NOT NULL,
       position text NOT NULL,
       CONSTRAINT feed_checkpoints_key PRIMARY KEY (log_id, topic)
     )`,
  ],
};

/** The right to relay. It uses the connection that holds the lock, so its calls fail once the lock is lost. */
export interface Lease {
  /** All up to here is in the topic. */
  readonly position: Position | null;
  save(position: Position): Promise<void>;
  /** To be called every second or so. */
  renew(): Promise<void>;
}

/** Waits until no other relay is active, and runs `work`. With SQLite, the data folder's lock has seen to that. */
export async function withLease(
  settings: Settings,
  logId: string,
  signal: AbortSignal,
  work: (lease: Lease) => Promise<void>,
): Promise<void> {
  const { db, dialect } = await openDatabase<FeedTables>(settings, 'feed');
  try {
    await migrate(db, 'feed', MIGRATIONS);
    await db.connection().execute(async (session) => {
      if (dialect === 'postgres') await takeLock(session, signal);
      await work(await leaseOn(session, logId, settings.kafkaTopic));
    });
  } finally {
    await db.destroy();
  }
}

async function takeLock(session: Kysely<FeedTables>, signal: AbortSignal): Promise<void> {
  await sql`SET idle_session_timeout = ${sql.lit(SILENCE)}`.execute(session);
  const attempt = sql<{ taken: boolean }>`SELECT pg_try_advisory_lock(${sql.lit(RELAY_LOCK)}) AS taken`;
  while (!(await attempt.execute(session)).rows[0]?.taken) {
    await pause(TRY_EVERY_MS, signal);
    signal.throwIfAborted();
  }
}

async function leaseOn(session: Kysely<FeedTables>, logId: string, topic: string): Promise<Lease> {
  const stored = await session
    .selectFrom('feed_checkpoints')
    .select('position')
    .where('log_id', '=', logId)
    .where('topic', '=', topic)
    .executeTakeFirst();
  return {
    position: stored?.position ?? null,
    async save(position) {
      await session
        .insertInto('feed_checkpoints')
        .values({ log_id: logId, topic, position })
        .onConflict((conflict) => conflict.columns(['log_id', 'topic']).doUpdateSet({ position }))
        .execute();
    },
    async renew() {
      await sql`SELECT 1`.execute(session);
    },
  };
}
