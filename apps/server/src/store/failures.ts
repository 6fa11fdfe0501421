import { setTimeout as sleep } from 'node:timers/promises';
import { CodedError } from '../errors';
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

/** SQLite's and PostgreSQL's codes for a full disk. */
const DISK_FULL = /^(SQLITE_FULL|ENOSPC|53100)$/;
/** Network errors, SQLite's passing ones, and PostgreSQL's for connections, resources, shutdown and a standby. */
const UNREACHABLE =
  /^(E(CONN|TIMEDOUT|PIPE|NOTFOUND|AI_AGAIN|HOST|NET)|SQLITE_(BUSY|IOERR)|(08...|53...|57P..|25006)$)/;
/** pg gives these no code. The last comes from rolling back on a connection that is lost. */
const LOST_CONNECTION =
  /^(Connection terminated|timeout exceeded when trying to connect|Query read timeout|Client .* is not queryable)/;

/** The error for a failure of a store that may pass; null for any other. */
export function transientError(error: unknown): CodedError | null {
  const { code = '', message = '' } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  if (error instanceof StoreFull || DISK_FULL.test(code)) {
    return new CodedError(
      'full',
      'store-full',
      "The server's disk is full, so nothing was stored. Try again later.",
      5,
    );
  }
  if (error instanceof OutcomeUnknown) {
    const detail = 'The command may or may not have been stored. Send it again with the same commandId.';
    return new CodedError('unavailable', 'outcome-unknown', detail, 1);
  }
  if (error instanceof StoreUnavailable || UNREACHABLE.test(code) || LOST_CONNECTION.test(message)) {
    return new CodedError(
      'unavailable',
      'store-unavailable',
      'The server cannot reach its store just now. Try again.',
      1,
    );
  }
  return null;
}
