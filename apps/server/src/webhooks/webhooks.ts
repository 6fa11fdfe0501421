import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Kysely } from 'kysely';
import { isoTime, isoTimeOrNull } from '#game/time';
import type { InputOf, ResponseOf } from '#protocol/route';
import type { Delivery, listDeliveries } from '#protocol/webhooks';
import { badCursor } from '../runtime/cursor';
import { keepRunning, type LastingThread } from '../runtime/lasting-thread';
import { Log } from '../runtime/log';
import { Metrics } from '../runtime/metrics';
import { Settings } from '../settings/settings';
import { EventStore } from '../store/event-store';
import { openWebhookTables, Outbox, receiverId, type DeliveryRow, type WebhookTables } from './outbox';
import { sourcesFor } from './sources';

type Page = ResponseOf<typeof listDeliveries>;

/** The main thread's handle on webhooks: it runs the thread that sends them, and reads how that goes. */
@Injectable()
export class Webhooks implements OnApplicationShutdown {
  private db?: Kysely<WebhookTables>;
  private thread?: LastingThread<never>;

  constructor(
    private readonly settings: Settings,
    private readonly store: EventStore,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    metrics.gauges('kibitz_webhooks_pending', 'Webhooks that wait to be delivered.', ['receiver'], async () => {
      const receivers = await this.receivers().catch(() => []);
      return receivers.map(({ id, pending }) => ({ labels: { receiver: id }, value: pending }));
    });
  }

  /** Call it before any request is served: a new receiver is told of all that happens from now on. */
  async start(): Promise<void> {
    const { settings, store } = this;
    if (settings.webhooks.length === 0) return;
    this.db = (await openWebhookTables(settings)).db;
    const head = await store.head();
    for (const receiver of settings.webhooks) {
      const outbox = new Outbox(this.db, store.logId, receiver);
      for (const { name } of sourcesFor(receiver, store, settings, this.log)) await outbox.cursor(name, head);
    }
    this.thread = keepRunning('webhooks', settings, this.log);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.thread?.close();
    await this.db?.destroy();
  }

  async page({ state, receiver, cursor, limit }: InputOf<typeof listDeliveries>['query']): Promise<Page> {
    const receivers = await this.receivers();
    if (!this.db) return { items: [], next: null, receivers };
    let matching = this.db
      .selectFrom('webhook_deliveries')
      .selectAll()
      .where(
        'receiver',
        'in',
        receivers.map(({ id }) => id),
      )
      .where((row) => row.and({ state, receiver }));
    if (cursor !== undefined) {
      const [, at, id] = /^(\d{1,15})\.(.+)$/.exec(cursor) ?? [];
      if (id === undefined) throw badCursor();
      matching = matching.where((row) => row(row.refTuple('at', 'id'), '<', row.tuple(Number(at), id)));
    }
    const rows = await matching
      .orderBy('at', 'desc')
      .orderBy('id', 'desc')
      .limit(limit + 1)
      .execute();
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return { items: rows.slice(0, limit).map(show), next: last ? `${last.at}.${last.id}` : null, receivers };
  }

  private async receivers(): Promise<Page['receivers']> {
    const { db } = this;
    if (!db) return [];
    return Promise.all(
      this.settings.webhooks.map(async (receiver) => {
        const { origin, pathname } = new URL(receiver.url);
        const pending = await new Outbox(db, this.store.logId, receiver).pending();
        return { id: receiverId(receiver), url: origin + pathname, events: receiver.events, pending };
      }),
    );
  }
}

function show({ at, tried_at, next_at, ...rest }: DeliveryRow): Delivery {
  return { ...rest, at: isoTime(at), triedAt: isoTimeOrNull(tried_at), nextAt: isoTimeOrNull(next_at) };
}
