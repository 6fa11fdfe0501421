import { sql, type Kysely, type Updateable } from 'kysely';
import type { Delivery, Webhook } from '#protocol/webhooks';
import { inParts, migrate, openDatabase, type Database } from '../database/database';
import { sha256 } from '../runtime/secrets';
import type { Receiver } from '../settings/receivers';
import type { Settings } from '../settings/settings';
import type { Position } from '../store/event-store';

/** How many deliveries that are over each receiver keeps, to be shown. */
const FINISHED_KEPT = 10_000;

export interface WebhookTables {
  webhook_cursors: { receiver: string; source: string; log_id: string; position: Position | null };
  webhook_deliveries: Pick<Delivery, 'id' | 'receiver' | 'type' | 'body' | 'state' | 'attempts' | 'result'> & {
    at: number;
    tried_at: number | null;
    next_at: number | null;
  };
}
export type DeliveryRow = WebhookTables['webhook_deliveries'];

const MIGRATIONS = {
  '001-outbox': [
    `CREATE TABLE webhook_cursors (
       receiver text NOT NULL,
       source text NOT NULL,
       log_id text NOT NULL,
       position text,
       CONSTRAINT webhook_cursors_key PRIMARY KEY (receiver, source, log_id)
     )`,
    `CREATE TABLE webhook_deliveries (
       id text PRIMARY KEY,
       receiver text NOT NULL,
       type text NOT NULL,
       body text NOT NULL,
       at bigint NOT NULL,
       state text NOT NULL,
       attempts integer NOT NULL,
       tried_at bigint,
       next_at bigint,
       result text
     )`,
    'CREATE INDEX webhooks_due ON webhook_deliveries (receiver, state, next_at)',
    'CREATE INDEX newest_webhooks ON webhook_deliveries (at, id)',
  ],
};

export function openWebhookTables(settings: Settings): Promise<Database<WebhookTables>> {
  return openDatabase<WebhookTables>(settings, 'webhooks', (db) => migrate(db, 'webhook', MIGRATIONS));
}

/** The address itself is not stored, since it may hold a secret. */
export function receiverId({ url }: Receiver): string {
  return sha256(url).slice(0, 12);
}

export interface Message {
  /** Names what happened, so that finding it twice sends it once. */
  readonly key: string;
  readonly webhook: Webhook;
}

/** One receiver's deliveries, and how far each source has been read for it. */
export class Outbox {
  private readonly receiver: string;

  constructor(
    private readonly db: Kysely<WebhookTables>,
    private readonly logId: string,
    receiver: Receiver,
  ) {
    this.receiver = receiverId(receiver);
  }

  /** How far the source has been read. One that is new begins at `head`. */
  async cursor(source: string, head: Position | null): Promise<Position | null> {
    const key = { receiver: this.receiver, source, log_id: this.logId };
    await this.db
      .insertInto('webhook_cursors')
      .values({ ...key, position: head })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const stored = this.db
      .selectFrom('webhook_cursors')
      .select('position')
      .where((row) => row.and(key));
    return (await stored.executeTakeFirstOrThrow()).position;
  }

  /** The messages and the cursor move together, so a crash loses none. */
  add(source: string, position: Position | null, messages: readonly Message[], now: number): Promise<void> {
    const { receiver, logId } = this;
    const rows = messages.map(({ key, webhook }) => ({
      id: `msg_${sha256(`${logId} ${receiver} ${key}`).slice(0, 27)}`,
      receiver,
      type: webhook.type,
      body: JSON.stringify(webhook),
      at: Date.parse(webhook.timestamp),
      state: 'pending' as const,
      attempts: 0,
      next_at: now,
    }));
    return this.db.transaction().execute(async (db) => {
      // It writes first, since SQLite lets no transaction that has read wait for the lock.
      await db
        .updateTable('webhook_cursors')
        .set({ position })
        .where((row) => row.and({ receiver, source, log_id: logId }))
        .execute();
      for (const part of inParts(rows)) {
        await db
          .insertInto('webhook_deliveries')
          .values(part)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    });
  }

  async pending(): Promise<number> {
    const counted = this.db.selectFrom('webhook_deliveries').select(sql<number>`count(*)`.as('count'));
    const own = counted.where('receiver', '=', this.receiver).where('state', '=', 'pending');
    return (await own.executeTakeFirstOrThrow()).count;
  }

  due(now: number, limit: number): Promise<DeliveryRow[]> {
    return this.db
      .selectFrom('webhook_deliveries')
      .selectAll()
      .where('receiver', '=', this.receiver)
      .where('state', '=', 'pending')
      .where('next_at', '<=', now)
      .orderBy('next_at')
      .orderBy('at')
      .limit(limit)
      .execute();
  }

  async update(id: string, changes: Updateable<DeliveryRow>): Promise<void> {
    await this.db.updateTable('webhook_deliveries').set(changes).where('id', '=', id).execute();
  }

  async prune(): Promise<void> {
    const over = sql<boolean>`receiver = ${this.receiver} and state <> 'pending'`;
    const newest = this.db.selectFrom('webhook_deliveries').select('at').where(over).orderBy('at', 'desc');
    await this.db
      .deleteFrom('webhook_deliveries')
      .where(over)
      .where('at', '<', newest.limit(1).offset(FINISHED_KEPT))
      .execute();
  }
}
