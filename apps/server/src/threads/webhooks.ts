// The entry point of the thread that sends webhooks.
import 'reflect-metadata';
import { setMaxListeners } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { sql } from 'kysely';
import { SECOND } from '#game/time';
import type { Database } from '../database/database';
import { takeSessionLock } from '../database/session-lock';
import { LOADED } from '../runtime/lasting-thread';
import { createLog } from '../runtime/log';
import { threadInput } from '../runtime/thread';
import { pause } from '../runtime/timers';
import type { Settings } from '../settings/settings';
import type { EventStore } from '../store/event-store';
import { threadStore } from '../store/open-store';
import { Courier } from '../webhooks/courier';
import { openWebhookTables, Outbox, type WebhookTables } from '../webhooks/outbox';
import { sourcesFor } from '../webhooks/sources';
import { yieldToPlay } from '../workers/priority';

yieldToPlay();
parentPort?.postMessage(LOADED);

const settings = threadInput<Settings>();
const log = createLog(settings);
const stopping = new AbortController();
parentPort?.once('message', () => stopping.abort());

async function deliver({ db }: Database<WebhookTables>, store: EventStore, signal: AbortSignal): Promise<void> {
  // Every request in flight listens to it.
  setMaxListeners(0, signal);
  await Promise.all(
    settings.webhooks.map((receiver) => {
      const courier = new Courier(receiver, new Outbox(db, store.logId, receiver), store, log, signal);
      return courier.run(sourcesFor(receiver, store, settings, log));
    }),
  );
}

/** Waits until no other replica sends, and sends until the lock is lost. */
function deliverAlone(database: Database<WebhookTables>, store: EventStore): Promise<void> {
  return database.db.connection().execute(async (session) => {
    await takeSessionLock(session, 'webhooks', stopping.signal);
    log.info('This replica now sends the webhooks');
    const term = new AbortController();
    const delivering = deliver(database, store, term.signal);
    try {
      for (; !stopping.signal.aborted; await pause(SECOND, stopping.signal)) await sql`SELECT 1`.execute(session);
    } finally {
      term.abort();
      await delivering;
    }
  });
}

async function main(): Promise<void> {
  const { signal } = stopping;
  for (; !signal.aborted; await pause(SECOND, signal)) {
    try {
      const [store, database] = [await threadStore(settings), await openWebhookTables(settings)];
      // With SQLite, the data folder's lock keeps other servers out.
      const work = database.dialect === 'sqlite' ? deliver(database, store, signal) : deliverAlone(database, store);
      await work.finally(() => database.db.destroy());
    } catch (err) {
      if (!signal.aborted) log.warn({ err }, 'Sending webhooks failed and will resume');
    }
  }
  // In a worker this ends the thread alone.
  process.exit(0);
}

void main();
