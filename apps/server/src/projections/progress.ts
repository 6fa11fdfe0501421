import { openDatabase } from '../database/database';
import { keepRunning } from '../runtime/lasting-thread';
import type { Log } from '../runtime/log';
import type { Settings } from '../settings/settings';
import type { Position } from '../store/event-store';
import type { Bookkeeping } from './storage/bookkeeping';

const THREAD_HEAP = { maxOldGenerationSizeMb: 1024 };
const POLL_MS = 1000;
const HURRIED_POLL_MS = 50;

export type ToProjector =
  { readonly type: 'hurry'; readonly position: Position } | { readonly type: 'damaged' } | { readonly type: 'stop' };

export type FromProjector =
  | { readonly type: 'position'; readonly position: Position | null }
  | { readonly type: 'applied'; readonly events: number; readonly faults: number }
  | { readonly type: 'failed' };

/** How the main thread learns of the projector's progress, wherever that runs. */
export interface Progress {
  send(message: ToProjector): void;
  close(): Promise<void>;
}

type Listener = (message: FromProjector) => void;

export function runProjector(settings: Settings, log: Log, listener: Listener): Progress {
  return keepRunning<ToProjector, FromProjector>('projector', settings, log, {
    heap: THREAD_HEAP,
    onMessage: listener,
    onDeath: () => listener({ type: 'failed' }),
  });
}

/** Polls the checkpoint that projectors in other processes move, faster while `awaited` holds. */
export async function watchCheckpoint(
  settings: Settings,
  logId: string,
  awaited: () => boolean,
  listener: Listener,
): Promise<Progress> {
  const { db } = await openDatabase<Bookkeeping>(settings, 'read-models');
  const checkpoint = db.selectFrom('projection_checkpoint').select('position').where('log_id', '=', logId);
  let polling = false;
  let polledAt = 0;
  const poll = async (): Promise<void> => {
    if (polling || (!awaited() && performance.now() - polledAt < POLL_MS)) return;
    polling = true;
    // Until a projector has made the tables, or while the database is away, there is no progress to tell of.
    const stored = await checkpoint.executeTakeFirst().catch(() => undefined);
    listener({ type: 'position', position: stored?.position ?? null });
    polledAt = performance.now();
    polling = false;
  };
  const timer = setInterval(() => void poll(), HURRIED_POLL_MS);
  return {
    send: () => void poll(),
    async close() {
      clearInterval(timer);
      await db.destroy();
    },
  };
}
