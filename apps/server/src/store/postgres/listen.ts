import { once } from 'node:events';
import type { Pool, PoolClient } from 'pg';
import { pause } from '../../runtime/timers';
import { CHANNEL } from './schema';

const RECONNECT_MS = 500;

/** Calls `wake` whenever the log may have grown, until aborted. Failures are left to the reads that follow. */
export async function listenForAppends(pool: Pool, wake: () => void, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    let client: PoolClient | undefined;
    try {
      client = await pool.connect();
      client.on('notification', wake);
      await client.query(`LISTEN ${CHANNEL}`);
      wake();
      await once(client, 'end', { signal });
    } catch {
      await pause(RECONNECT_MS, signal);
    } finally {
      client?.release(true);
    }
  }
}
