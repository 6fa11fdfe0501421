import { Webhook } from 'standardwebhooks';
import { DAY, HOUR, SECOND } from '#game/time';
import { VERSION } from '../runtime/package';
import type { Receiver } from '../settings/receivers';
import type { DeliveryRow } from './outbox';

/** Counted from when it happened. A notification that is older helps nobody. */
export const GIVE_UP_AFTER_MS = 3 * DAY;
const TIMEOUT_MS = 15 * SECOND;
const LONGEST_WAIT_MS = HOUR;
const GONE = 410;

export interface Attempt {
  /** Null when no answer came. */
  readonly status: number | null;
  readonly result: string;
  readonly retryAfterMs?: number;
}

/** One signed POST. It throws only if `stop` fires. */
export async function attempt(
  { url, secret }: Receiver,
  { id, body }: DeliveryRow,
  stop: AbortSignal,
): Promise<Attempt> {
  const now = new Date();
  const headers = {
    'content-type': 'application/json',
    'user-agent': `Kibitz/${VERSION}`,
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / SECOND)),
    'webhook-signature': secret.map((each) => new Webhook(each).sign(id, now, body)).join(' '),
  };
  const ending = new AbortController();
  const end = (): void => ending.abort();
  const timer = setTimeout(end, TIMEOUT_MS);
  stop.addEventListener('abort', end);
  try {
    const answer = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal: ending.signal });
    await answer.body?.cancel();
    const retryAfterMs = Number(answer.headers.get('retry-after')) * SECOND || undefined;
    return { status: answer.status, result: `HTTP ${answer.status}`, retryAfterMs };
  } catch (error) {
    stop.throwIfAborted();
    const { code, message } = ((error as Error).cause ?? {}) as Partial<NodeJS.ErrnoException>;
    const result = ending.signal.aborted ? `No answer in ${TIMEOUT_MS / SECOND} s` : (code ?? message ?? 'No answer');
    return { status: null, result };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', end);
  }
}

/** What becomes of a delivery. The wait triples from a second, with jitter, so that retries spread out. */
export function afterAttempt(
  { attempts, at }: Pick<DeliveryRow, 'attempts' | 'at'>,
  { status, result, retryAfterMs = 0 }: Attempt,
  now: number,
): Pick<DeliveryRow, 'state' | 'attempts' | 'tried_at' | 'next_at' | 'result'> {
  const tried = { attempts: attempts + 1, tried_at: now, result };
  if (status !== null && status >= 200 && status < 300) return { ...tried, state: 'delivered', next_at: null };
  const wait = Math.min(LONGEST_WAIT_MS, Math.max(retryAfterMs, SECOND * 3 ** attempts));
  const next_at = now + Math.round(wait * (1 + Math.random() / 4));
  const hopeless = status === GONE || next_at > at + GIVE_UP_AFTER_MS;
  return hopeless ? { ...tried, state: 'failed', next_at: null } : { ...tried, state: 'pending', next_at };
}
