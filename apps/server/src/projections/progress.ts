import { openDatabase } from '../database/database';
import type { Log } from '../runtime/log';
import { Thread } from '../runtime/thread';
import type { Settings } from '../settings/settings';
import type { Position } from '../store/event-store';
import type { Bookkeeping } from './storage/bookkeeping';

const RESTART_MS = 1000;
const STOP_GRACE_MS = 5000;
const THREAD_HEAP = { maxOldGenerationSizeMb: 1024 };
const POLL_MS = 1000;
const HURRIED_POLL_MS = 50;

/** The thread's first message. */
export const LOADED = 'loaded';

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

/** Runs the projector in a thread of this process, and starts another whenever it dies. */
export function runProjector(settings: Settings, log: Log, listener: Listener): Progress {
  let worker: Thread | undefined;
  let restart: NodeJS.Timeout | undefined;
  let closed = false;
  let loaded = false;
  const start = (): void => {
    loaded = false;
    worker = new Thread('threads/projector', settings, THREAD_HEAP)
      .on('message', (message: FromProjector | typeof LOADED) =>
        message === LOADED ? (loaded = true) : listener(message),
      )
      .on('error', (error) => log.error({ err: error }, "The projector's thread died and will be restarted."))
      .on('exit', () => {
        worker = undefined;
        if (closed) return;
        listener({ type: 'failed' });
        restart = setTimeout(start, RESTART_MS);
      });
  };
  start();
  return {
    send: (message) => worker?.postMessage(message),
    async close() {
      closed = true;
      clearTimeout(restart);
      const running = worker;
      if (!running) return;
      running.postMessage({ type: 'stop' } satisfies ToProjector);
      // A thread that is still loading its code has nothing to finish.
      const impatience = setTimeout(() => void running.terminate(), loaded ? STOP_GRACE_MS : 0);
      await new Promise((resolve) => running.once('exit', resolve));
      clearTimeout(impatience);
    },
  };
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
