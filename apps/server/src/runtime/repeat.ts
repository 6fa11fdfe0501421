import type { Log } from './log';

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
