import { once } from 'node:events';
import type { Pool, PoolClient } from 'pg';
import { migrate, onPostgres } from '../../database/database';
import { ask } from '../../database/watchdog';
import { pause } from '../../runtime/timers';
import { unpackLoggedRow } from '../packed';
import type { Pending } from '../sql-store';
import type { Announcement, Subscriptions } from '../subscriptions';

const RECONNECT_MS = 500;
/** A connection that only listens would never learn that its server has gone silent. */
const PING_EVERY_MS = 5000;
/** Notifications wait for a query's end. Not waking at every commit saves an idle replica a fifth of its CPU. */
const NAP = 'SELECT pg_sleep(0.05)';
const NAP_AFTER_MS = 2000;
/** PostgreSQL keeps notifications for a frozen listener until its queue is full, and then refuses appends. */
const FROZEN_LISTENER_MS = 30_000;
/** PostgreSQL takes under 8,000 bytes, of which the position and the separators need some. */
const MAX_NOTIFIED_BYTES = 7900;

/** Any user of the database may listen to any channel, and rows hold secrets, so the channel's name is one too. */
const MIGRATIONS = { '001-channel': ["CREATE TABLE log_channel AS SELECT 'kibitz_' || gen_random_uuid() AS name"] };

type Heading = [stream: string, revision: number, nextRevision: number, at: number, audience: readonly string[]];

/**
 * Appends as `log_append` does, and notifies of each new row on channel $6: a line of JSON, then the body if it fits.
 * Notifications are sent at the commit, in the order of the log.
 */
export const APPEND_AND_ANNOUNCE = `
  SELECT place, CASE WHEN place > 0 AND octet_length(heading) < ${MAX_NOTIFIED_BYTES} THEN pg_notify($6, concat(
    '[', place, ',', heading, E']\\n',
    CASE WHEN octet_length(heading) + octet_length(body) < ${MAX_NOTIFIED_BYTES} THEN body END
  )) END
  FROM ROWS FROM (log_append($1, $2, $3, $4, $5), unnest($5::text[]), unnest($7::text[])) AS a(place, body, heading)`;

/** Gives the name of the channel. Replicas of an older version never see its migration, so they still open the log. */
export async function prepareChannel(pool: Pool): Promise<string> {
  const { db } = onPostgres<{ log_channel: { name: string } }>(pool);
  await migrate(db, 'log_channel', MIGRATIONS);
  return (await db.selectFrom('log_channel').select('name').executeTakeFirstOrThrow()).name;
}

export function headingOf({ row: [stream, revision, nextRevision, at], audience }: Pending): string {
  return JSON.stringify([stream, revision, nextRevision, at, audience] satisfies Heading);
}

function readAnnouncement(payload: string): Announcement {
  const end = payload.indexOf('\n');
  const [position, heading] = JSON.parse(payload.slice(0, end)) as [number, Heading];
  const [stream, revision, nextRevision, at, audience] = heading;
  const body = payload.slice(end + 1);
  return {
    previous: position > 1 ? String(position - 1) : null,
    position: String(position),
    stream,
    audience,
    unpack: () => (body ? unpackLoggedRow([position, stream, revision, nextRevision, at, body]) : null),
  };
}

/** Passes announcements on until aborted. Subscriptions read whatever it misses, so failures are left to them. */
export async function listenForAnnouncements(
  pool: Pool,
  channel: string,
  subscriptions: Subscriptions,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    let client: PoolClient | undefined;
    try {
      client = await pool.connect();
      await listen(client, channel, subscriptions, signal);
    } catch {
      await pause(RECONNECT_MS, signal);
    } finally {
      client?.release(true);
    }
  }
}

async function listen(
  client: PoolClient,
  channel: string,
  subscriptions: Subscriptions,
  signal: AbortSignal,
): Promise<void> {
  await ask(client, `SET tcp_user_timeout = ${FROZEN_LISTENER_MS}; LISTEN ${client.escapeIdentifier(channel)}`);

  let asking: Promise<unknown> | null = null;
  const askIfFree = (text: string): void => {
    asking ??= ask(client, text).then(
      () => (asking = null),
      (error: unknown) => client.emit('error', error),
    );
  };
  let wantedAt = performance.now();
  client.on('notification', ({ payload = '' }) => {
    if (subscriptions.announce(readAnnouncement(payload))) wantedAt = performance.now();
    else if (performance.now() - wantedAt > NAP_AFTER_MS) askIfFree(NAP);
  });
  subscriptions.wake();
  const pinging = setInterval(askIfFree, PING_EVERY_MS, 'SELECT 1');
  await once(client, 'end', { signal }).finally(() => clearInterval(pinging));
}
