import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from './log';

/** Waits, but no longer than until `signal` fires. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => undefined);
}

/** Settles as `work` does, or rejects as soon as `signal` fires and leaves the work behind. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** The work's result, or undefined if it takes longer. The work goes on either way. */
export async function waitAtMost<Value>(ms: number, work: Promise<Value>): Promise<Value | undefined> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([
      work,
      new Promise<undefined>((resolve) => (timer = setTimeout(resolve, ms, undefined))),
    ]);
  } finally {
    clearTimeout(timer);
  }
}

export interface Repeating {
  /** Resolves once the last run has ended. */
  stop(): Promise<void>;
}

/** Housekeeping on real time: runs never overlap, and a failure is logged and tried again next time. */
export function repeat(everyMs: number, log: Log, what: string, work: () => Promise<void>): Repeating {
  let running: Promise<void> | null = null;
  const timer = setInterval(() => {
    running ??= work()
      .catch((err: unknown) => log.warn({ err }, `Could not ${what}`))
      .finally(() => (running = null));
  }, everyMs).unref();
  return {
    async stop() {
      clearInterval(timer);
      await running;
    },
  };
}
