import { setTimeout as sleep } from 'node:timers/promises';
import { OutcomeUnknown, StoreFull, StoreUnavailable } from './event-store';
import { retryDelay } from './subscriptions';

const PATIENCE_MS = 3000;

/**
 * Repeats a write that is safe to repeat until the store gives a verdict, for a few seconds.
 * `write` throws `StoreUnavailable` when it surely wrote nothing, and `OutcomeUnknown` when it cannot tell.
 */
export async function untilKnown<Verdict>(write: () => Promise<Verdict>): Promise<Verdict> {
  const giveUpAt = performance.now() + PATIENCE_MS;
  let doubt: OutcomeUnknown | undefined;
  for (let failures = 1; ; failures++) {
    try {
      return await write();
    } catch (error) {
      if (error instanceof OutcomeUnknown) doubt = error;
      else if (!(error instanceof StoreUnavailable)) throw error;
      const spent = failures > 1 && performance.now() + retryDelay(failures) > giveUpAt;
      // One try in doubt leaves the whole write in doubt, however cleanly the later ones fail.
      if (spent || error instanceof StoreFull) throw doubt ?? error;
    }
    await sleep(retryDelay(failures));
  }
}

/** Node reports a refused connection to a name with several addresses as an error without a message. */
export function reasonOf(error: unknown): string {
  const { message, code } = error as { message?: string; code?: string };
  return (message?.split('\n')[0] ?? '').replace(/\.$/, '') || String(code ?? error);
}
