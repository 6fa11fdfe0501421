import { sql, type Kysely } from 'kysely';
import { migrate, openDatabase } from '../database/database';
import { takeSessionLock } from '../database/session-lock';
import type { Settings } from '../settings/settings';
import type { Position } from '../store/event-store';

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
      if (dialect === 'postgres') await takeSessionLock(session, 'relay', signal);
      await work(await leaseOn(session, logId, settings.kafkaTopic));
    });
  } finally {
    await db.destroy();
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
