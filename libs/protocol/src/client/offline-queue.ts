import { uploadAttempt, type Match, type OfflineAttempt } from '../matches';
import type { IdIn, OwnGame } from '../own-games';
import { getMe, type Me } from '../players';
import type { Route } from '../route';
import { newCommandId } from './command-id';
import { clientClosed, KibitzError, unreachable } from './error';
import { fetchText } from './http';
import { backoff } from './retry';

const LONGEST_WAIT_MS = 30_000;
/** On a poor network a request may hang, and not fail. */
const REQUEST_MS = 30_000;

const REFUSALS = [400, 403, 404, 409, 422];
/** These come from a proxy, an older server or a broken connection, and say nothing of the attempt. */
const NO_VERDICT = ['http-error', 'route-not-found', 'origin-refused', 'bad-request'];

/**
 * Where a queue keeps its attempts: `localStorage`, or anything with these of its methods.
 *
 * @example
 * const storage: QueueStorage = localStorage;
 */
export interface QueueStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/**
 * An attempt as it is kept and sent.
 *
 * @example
 * const levels = queue.pending.map((attempt: QueuedAttempt) => attempt.level);
 */
export type QueuedAttempt<Own extends OwnGame = never> = OfflineAttempt<IdIn<Own>, Own> & {
  readonly game: IdIn<Own>;
  readonly commandId: string;
};

/**
 * An attempt is reported before it leaves the storage, so after a crash it may be reported again.
 *
 * @example
 * const options: OfflineQueueOptions = { playerId, storage: localStorage, onRefused: (error) => alert(error.message) };
 */
export interface OfflineQueueOptions<Own extends OwnGame = never> {
  /** Whose attempts these are. They wait while the client's token is anyone else's. */
  readonly playerId: string;
  readonly storage: QueueStorage;
  /** The server will not take this attempt. It leaves the queue, and the next is sent. */
  onRefused(error: KibitzError, attempt: QueuedAttempt<Own>): void;
  onStored?(match: Match<IdIn<Own>, Own>, attempt: QueuedAttempt<Own>): void;
  /** Why a try failed, such as `unreachable` or `invalid-token`. The queue tries again by itself. */
  onError?(error: unknown): void;
}

interface Host {
  readonly url: string;
  token(): string | null;
  onClose(): void;
}

function isRefusal(error: unknown): error is KibitzError {
  if (!(error instanceof KibitzError)) return false;
  return error.status === 413 || (REFUSALS.includes(error.status) && !NO_VERDICT.includes(error.code));
}

/**
 * Keeps a player's offline attempts, and sends them in order when it can. Each keeps its `commandId`, so it counts once
 * however often it is sent, and by however many tabs.
 *
 * @example
 * const queue = client.offlineQueue({ playerId, storage: localStorage, onRefused: (error) => alert(error.message) });
 * queue.add('collapse', { level: 'w1_01', board, moves });
 */
export class OfflineQueue<Own extends OwnGame = never> {
  private readonly key: string;
  private sending = Promise.resolve();
  /** The round that has not begun yet, which all who ask meanwhile share. */
  private next: Promise<void> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private request: AbortController | undefined;
  private failures = 0;
  private closed = false;
  /** A token that is known to be the player's. */
  private ownToken: string | undefined;

  constructor(
    private readonly host: Host,
    private readonly options: OfflineQueueOptions<Own>,
  ) {
    this.key = `kibitz.offline.${options.playerId}`;
  }

  /** The attempts that wait, oldest first. Read afresh each time, since another tab may share the storage. */
  get pending(): QueuedAttempt<Own>[] {
    const { storage } = this.options;
    const text = storage.getItem(this.key) ?? '[]';
    try {
      return (JSON.parse(text) as QueuedAttempt<Own>[]).filter(({ commandId }) => commandId);
    } catch (cause) {
      // Left in place, it would keep every later attempt from being saved.
      storage.setItem(`${this.key}.damaged`, text);
      storage.removeItem(this.key);
      this.options.onError?.(new Error(`The queue was unreadable, and is now in ${this.key}.damaged.`, { cause }));
      return [];
    }
  }

  /** Saves the attempt before it returns, or throws what the storage threw. Gives the attempt's `commandId`. */
  add<G extends IdIn<Own>>(game: G, attempt: OfflineAttempt<G, Own>): string {
    const commandId = newCommandId();
    this.save([...this.pending, { ...attempt, game, commandId }]);
    void this.flush();
    return commandId;
  }

  /** Tries now. It resolves when the queue is empty or has to wait, which `pending` tells apart. */
  flush(): Promise<void> {
    const round = (): Promise<void> => {
      this.next = undefined;
      return this.sendAll();
    };
    return (this.next ??= this.sending = this.sending.then(round, round));
  }

  /** Stops sending. What waits stays in the storage. */
  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.request?.abort();
    this.host.onClose();
  }

  private async sendAll(): Promise<void> {
    clearTimeout(this.timer);
    try {
      for (let [attempt] = this.pending; attempt && !this.closed; [attempt] = this.pending) {
        await this.send(attempt);
        this.failures = 0;
      }
    } catch (error) {
      if (this.closed) return;
      this.timer = setTimeout(() => void this.flush(), backoff(this.failures++, LONGEST_WAIT_MS));
      this.options.onError?.(error);
    }
  }

  private async send(attempt: QueuedAttempt<Own>): Promise<void> {
    const token = await this.playersToken();
    const answer = await this.call<Match<IdIn<Own>, Own>>(token, uploadAttempt, attempt).catch((error: unknown) => {
      if (isRefusal(error)) return error;
      throw error;
    });
    try {
      if (answer instanceof KibitzError) this.options.onRefused(answer, attempt);
      else this.options.onStored?.(answer, attempt);
    } finally {
      this.save(this.pending.filter(({ commandId }) => commandId !== attempt.commandId));
    }
  }

  /** The attempt goes with this very token, even if the client has signed in as another by then. */
  private async playersToken(): Promise<string | null> {
    const token = this.host.token();
    if (token === this.ownToken) return token;
    const { player } = await this.call<Me>(token, getMe);
    if (player.id !== this.options.playerId) {
      const detail = 'These attempts wait until the player who made them signs in again.';
      throw new KibitzError({ status: 403, code: 'other-player', detail });
    }
    this.ownToken = token ?? undefined;
    return token;
  }

  private async call<Answer>(token: string | null, route: Route, body?: object): Promise<Answer> {
    if (this.closed) throw clientClosed();
    const request = (this.request = new AbortController());
    const timeout = setTimeout(() => request.abort(unreachable(this.host.url)), REQUEST_MS);
    try {
      const answer: unknown = JSON.parse(
        await fetchText(this.host.url, token, route, { body, signal: request.signal }),
      );
      // A captive portal says 200 too.
      route.response.parse(answer);
      return answer as Answer;
    } finally {
      clearTimeout(timeout);
    }
  }

  private save(attempts: readonly object[]): void {
    const { storage } = this.options;
    if (attempts.length > 0) storage.setItem(this.key, JSON.stringify(attempts));
    else storage.removeItem(this.key);
  }
}
