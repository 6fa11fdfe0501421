import { streamNameFilter, type AllStreamResolvedEvent } from '@kurrent/kurrentdb-client';
import { pause } from '../../runtime/timers';
import type { EventStore, Position } from '../event-store';
import { retryDelay, type Subscriptions } from '../subscriptions';
import type { AllStream } from './all-stream';
import type { Connection } from './connection';
import { Gatherer } from './records';

const WATCH_MS = 5000;

/**
 * The store's one subscription to `$all`. It hands new appends on to the subscribers, who read whatever it misses,
 * so it may start again from the log's head whenever it ends, fails or falls silent.
 */
export class Tail {
  readonly stopped: Promise<void>;
  private position: Position | null = null;
  private failures = 0;

  constructor(
    private readonly connection: Connection,
    private readonly all: AllStream,
    private readonly log: Pick<EventStore, 'head' | 'reaches'>,
    private readonly subscriptions: Subscriptions,
    private readonly signal: AbortSignal,
  ) {
    this.stopped = this.run();
  }

  private async run(): Promise<void> {
    const { signal } = this;
    while (!signal.aborted) {
      // The store's own reads report an outage.
      await this.follow().catch(() => undefined);
      await pause(retryDelay(++this.failures), signal);
    }
  }

  private async follow(): Promise<void> {
    this.position = await this.log.head();
    this.signal.throwIfAborted();
    this.subscriptions.wake();
    const subscription = this.connection.client.subscribeToAll({
      fromPosition: this.all.resumeAt(this.position),
      filter: streamNameFilter({ prefixes: [this.all.prefix] }),
      requiresLeader: true,
    });
    subscription.on('error', () => undefined);
    const end = (): void => void subscription.destroy();
    const watch = this.watch(end);
    this.signal.addEventListener('abort', end);
    try {
      const gatherer = new Gatherer(this.all.prefix);
      for await (const { event } of subscription as AsyncIterable<AllStreamResolvedEvent>) {
        const append = gatherer.addLogged(event);
        if (!append) continue;
        this.subscriptions.hand(this.position, [append]);
        this.position = append.position;
        this.failures = 0;
      }
    } finally {
      clearInterval(watch);
      this.signal.removeEventListener('abort', end);
      subscription.unsubscribe().catch(() => undefined);
    }
  }

  /** Calls `onStuck` when the subscription has not reached what was the log's head at the last look. */
  private watch(onStuck: () => void): NodeJS.Timeout {
    let due: Position | null = null;
    return setInterval(() => {
      if (!this.log.reaches(this.position, due)) return onStuck();
      this.log.head().then((head) => (due = head), onStuck);
    }, WATCH_MS);
  }
}
