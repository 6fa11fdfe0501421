import { KibitzError } from './error';

const FIRST_DELAY_MS = 50;
const LONGEST_DELAY_MS = 2000;

/** Doubles each time, with jitter so that clients do not all return at once. */
export function backoff(attempt: number, longestMs = LONGEST_DELAY_MS): number {
  return Math.min(longestMs, FIRST_DELAY_MS * 2 ** attempt) * (0.5 + Math.random() / 2);
}

/** Repeats `attempt` through passing failures for up to `forMs`. It must be safe to repeat. */
export async function retrying<Value>(forMs: number, attempt: () => Promise<Value>): Promise<Value> {
  const giveUpAt = Date.now() + forMs;
  for (let tries = 0; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof KibitzError && error.passing) || Date.now() >= giveUpAt) throw error;
      await new Promise((resolve) => setTimeout(resolve, backoff(tries)));
    }
  }
}
