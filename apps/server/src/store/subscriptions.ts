import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  countEvents,
  eventsPerPage,
  type EventStore,
  type LoggedAppend,
  type Position,
  type Subscriber,
  type Subscription,
} from './event-store';

const BATCH = 1000;
const MAX_WAITING_EVENTS = 3 * eventsPerPage(BATCH);
const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 2000;

type Source = Pick<EventStore, 'readAll' | 'reaches'>;

/** Tells of one new append, which costs nearly nothing until it is unpacked. */
export interface Announcement {
  readonly previous: Position | null;
  readonly position: Position;
  readonly stream: string;
  readonly audience: readonly string[];
  /** Null for an append that was too large to come along. */
  unpack(): LoggedAppend | null;
}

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
  private waitingEvents = 0;
  private behind = true;
  private closed = false;
  private resume: (() => void) | undefined;
  private resumeOnNews = false;

  constructor(
    private readonly log: Source,
    /** The last append that has been delivered, is waiting to be, or was not wanted. */
    private tail: Position | null,
    private readonly subscriber: Subscriber,
    private readonly pollMs: number,
  ) {
    this.stopped = this.run();
  }

  /** False when it has yet to read them. */
  offer(previous: Position | null, appends: readonly LoggedAppend[]): boolean {
    const last = appends.at(-1);
    if (!last || this.log.reaches(this.tail, last.position)) return true;
    if (previous !== this.tail || this.waitingEvents >= MAX_WAITING_EVENTS) return false;
    this.enqueue(appends);
    if (this.resumeOnNews) this.resume?.();
    return true;
  }

  /** False when it is not wanted. */
  announce(announcement: Announcement): boolean {
    const { previous, position, stream, audience } = announcement;
    if (previous !== this.tail) {
      if (!this.log.reaches(this.tail, position)) this.wake();
    } else if (this.subscriber.wants?.(stream, audience) === false) {
      this.tail = position;
      return false;
    } else {
      const append = announcement.unpack();
      if (!append || !this.offer(previous, [append])) this.wake();
    }
    return true;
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
    this.waitingEvents -= countEvents(batch);
    // Catching up on a synchronous store must leave room for other work.
    if (this.behind) await nextTurn();
  }

  private async read(): Promise<void> {
    this.behind = false;
    try {
      const page = await this.log.readAll(this.tail, BATCH);
      // Some may have been handed over meanwhile.
      const fresh = page.filter(({ position }) => !this.log.reaches(this.tail, position));
      this.enqueue(fresh);
      if (fresh.length > 0) this.behind = true;
    } catch (error) {
      this.behind = true;
      throw error;
    }
  }

  private enqueue(appends: readonly LoggedAppend[]): void {
    for (const append of appends) this.waiting.push(append);
    this.waitingEvents += countEvents(appends);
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
    for (const subscription of this.all) if (!subscription.offer(previous, appends)) subscription.wake();
  }

  /** As `hand`, for a store that will announce the appends too: those who have not reached them wait for that. */
  offer(previous: Position | null, appends: readonly LoggedAppend[]): void {
    for (const subscription of this.all) subscription.offer(previous, appends);
  }

  /** False when nobody wants it. */
  announce(announcement: Announcement): boolean {
    let wanted = false;
    for (const subscription of this.all) wanted = subscription.announce(announcement) || wanted;
    return wanted;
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
