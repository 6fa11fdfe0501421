import { setImmediate as nextTurn } from 'node:timers/promises';
import type { EventStore, LoggedAppend, Position, Subscriber, Subscription } from './event-store';

const BATCH = 1000;
const MAX_WAITING = 5 * BATCH;
const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 2000;

type Source = Pick<EventStore, 'readAll' | 'reaches'>;

/** How long to wait after so many failures in a row. */
export function retryDelay(failures: number): number {
  return Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** (failures - 1));
}

/**
 * One subscription. It reads the log until it has caught up, then takes what its store hands it.
 * Wake-ups only hurry it: it also reads after every `pollMs` of quiet, so a lost one loses nothing.
 */
class LogSubscription {
  readonly stopped: Promise<void>;
  private waiting: LoggedAppend[] = [];
  private behind = true;
  private reading = false;
  private closed = false;
  private resume: (() => void) | undefined;
  private resumeOnNews = false;

  constructor(
    private readonly log: Source,
    /** The last append that has been delivered or is waiting to be. */
    private tail: Position | null,
    private readonly subscriber: Subscriber,
    private readonly pollMs: number,
  ) {
    this.stopped = this.run();
  }

  hand(previous: Position | null, appends: readonly LoggedAppend[]): void {
    const last = appends.at(-1);
    if (!last || this.log.reaches(this.tail, last.position)) return;
    if (previous !== this.tail || this.reading || this.waiting.length >= MAX_WAITING) return this.wake();
    this.enqueue(appends);
    if (this.resumeOnNews) this.resume?.();
  }

  wake(): void {
    this.behind = true;
    if (this.resumeOnNews) this.resume?.();
  }

  stop(): Promise<void> {
    this.closed = true;
    this.resume?.();
    return this.stopped;
  }

  private async run(): Promise<void> {
    await nextTurn();
    for (let failures = 0; !this.closed;) {
      try {
        if (this.waiting.length > 0) await this.deliver();
        else if (this.behind) await this.read();
        else await this.pause(this.pollMs, true);
        failures = 0;
      } catch (error) {
        this.subscriber.onError(error);
        if (!this.closed) await this.pause(retryDelay(++failures), false);
      }
    }
  }

  private async deliver(): Promise<void> {
    const batch = this.waiting.slice(0, BATCH);
    await this.subscriber.onAppends(batch);
    this.waiting = this.waiting.slice(batch.length);
    // Catching up on a synchronous store must leave room for other work.
    if (this.behind) await nextTurn();
  }

  private async read(): Promise<void> {
    this.behind = false;
    this.reading = true;
    try {
      const page = await this.log.readAll(this.tail, BATCH);
      this.enqueue(page);
      if (page.length > 0) this.behind = true;
    } catch (error) {
      this.behind = true;
      throw error;
    } finally {
      this.reading = false;
    }
  }

  private enqueue(appends: readonly LoggedAppend[]): void {
    for (const append of appends) this.waiting.push(append);
    this.tail = appends.at(-1)?.position ?? this.tail;
  }

  private pause(ms: number, resumeOnNews: boolean): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.behind = true;
        this.resume?.();
      }, ms);
      this.resumeOnNews = resumeOnNews;
      this.resume = () => {
        clearTimeout(timer);
        this.resume = undefined;
        resolve();
      };
    });
  }
}

/** The subscriptions of one store. */
export class Subscriptions {
  private readonly all = new Set<LogSubscription>();

  constructor(
    private readonly log: Source,
    private readonly pollMs: number,
  ) {}

  add(after: Position | null, subscriber: Subscriber): Subscription {
    const subscription = new LogSubscription(this.log, after, subscriber, this.pollMs);
    this.all.add(subscription);
    return {
      close: () => {
        this.all.delete(subscription);
        return subscription.stop();
      },
    };
  }

  /** Saves those who have reached `previous` from reading the appends that directly follow it. */
  hand(previous: Position | null, appends: readonly LoggedAppend[]): void {
    for (const subscription of this.all) subscription.hand(previous, appends);
  }

  /** The log may have grown. */
  wake(): void {
    for (const subscription of this.all) subscription.wake();
  }

  async close(): Promise<void> {
    await Promise.all([...this.all].map((subscription) => subscription.stop()));
    this.all.clear();
  }
}
