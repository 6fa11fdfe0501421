import { setImmediate as nextTurn } from 'node:timers/promises';
import { MINUTE, SECOND } from '#game/time';
import type { Log } from '../runtime/log';
import { pause } from '../runtime/timers';
import { LIMITS } from '../settings/limits';
import type { Receiver } from '../settings/receivers';
import type { EventStore, LoggedAppend, Position } from '../store/event-store';
import { logPages } from '../store/read';
import { afterAttempt, attempt, GIVE_UP_AFTER_MS } from './attempt';
import type { Outbox } from './outbox';
import type { Source } from './sources';

const IDLE_MS = SECOND / 4;
const AT_ONCE = 16;

/** Fills one receiver's outbox from the log, and empties it. It runs on real time, as receivers do. */
export class Courier {
  constructor(
    private readonly receiver: Receiver,
    private readonly outbox: Outbox,
    private readonly store: EventStore,
    private readonly log: Log,
    private readonly signal: AbortSignal,
  ) {}

  /** Resolves once the signal has fired. */
  async run(sources: readonly Source[]): Promise<void> {
    await Promise.all([
      ...sources.map((source) => this.repeat('find webhooks', this.collector(source))),
      this.repeat('send webhooks', () => this.send()),
      this.repeat('forget old webhooks', () => this.outbox.prune().then(() => MINUTE)),
    ]);
  }

  /** `round` gives how long to rest after it. */
  private async repeat(what: string, round: () => Promise<number>): Promise<void> {
    while (!this.signal.aborted) {
      const rest = await round().catch((err: unknown) => {
        if (!this.signal.aborted) this.log.warn({ err }, `Could not ${what}`);
        return SECOND;
      });
      await (rest > 0 ? pause(rest, this.signal) : nextTurn());
    }
  }

  private collector(source: Source): () => Promise<number> {
    const { outbox, store } = this;
    const isFull = async (): Promise<boolean> => (await outbox.pending()) >= LIMITS.pendingWebhooks;
    let cursor: Position | null | undefined;
    return async () => {
      const head = await store.head();
      if (cursor === undefined) cursor = await outbox.cursor(source.name, head);
      // A cursor past the end means that the log was restored from a backup.
      if (!store.reaches(head, cursor)) await outbox.add(source.name, (cursor = head), [], Date.now());
      if (store.reaches(cursor, head)) return IDLE_MS;
      if (await isFull()) return SECOND;
      for await (const page of logPages(store, { after: cursor, upTo: await source.limit() })) {
        const recent = page.filter(({ at }) => at > Date.now() - GIVE_UP_AFTER_MS);
        const { position } = page.at(-1) as LoggedAppend;
        await outbox.add(source.name, position, await source.messagesIn(recent), Date.now());
        cursor = position;
        if (this.signal.aborted || (await isFull())) break;
      }
      return IDLE_MS;
    };
  }

  private async send(): Promise<number> {
    const due = await this.outbox.due(Date.now(), AT_ONCE);
    if (due.length === 0) return IDLE_MS;
    const delivered = await Promise.all(
      due.map(async (row) => {
        const changes = afterAttempt(row, await attempt(this.receiver, row, this.signal), Date.now());
        await this.outbox.update(row.id, changes);
        if (changes.state === 'failed') this.log.warn({ id: row.id, result: changes.result }, 'A webhook was given up');
        return changes.state === 'delivered';
      }),
    );
    // However long its queue, a dead receiver costs a few requests a second.
    return delivered.includes(true) ? 0 : SECOND;
  }
}
