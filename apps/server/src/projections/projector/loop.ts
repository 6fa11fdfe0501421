import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../../runtime/log';
import { countEvents, eventsPerPage, type EventStore, type LoggedAppend, type Position } from '../../store/event-store';
import { FULL_BATCH, MAX_BATCH, type Projector } from './projector';

/** After a batch it rests this many times as long as the batch took, so that batches grow with the load. */
const REST_FACTOR = 15;
const MAX_REST_MS = 500;
const AUDIT_EVERY_MS = 200;
const AUDIT_PAGE = 2000;
/** How long the feed may fail to bring an append before it is taken from the log. */
const FEED_PATIENCE_MS = 60_000;

function fills(appends: readonly LoggedAppend[], limit: number): boolean {
  return appends.length >= limit || countEvents(appends) >= eventsPerPage(limit);
}

/** Keeps the read models' log position moving. Its loops end when `stopped` fires, and throw at any failure. */
export class ProjectorLoop {
  private wanted: Position | null = null;
  private wake = (): void => undefined;

  constructor(
    private readonly store: EventStore,
    private readonly projector: Projector,
    private readonly log: Log,
    private readonly stopped: AbortSignal,
    private readonly onPosition: (position: Position | null) => void,
  ) {
    stopped.addEventListener('abort', () => this.wake());
  }

  /** Somebody is waiting for this position, so there is no resting before it. */
  hurry(position: Position): void {
    this.wanted = position;
    this.wake();
  }

  /** Projects what a subscription to the log brings. */
  async subscribe(): Promise<void> {
    let after = await this.projector.position();
    this.onPosition(after);
    const pending: LoggedAppend[] = [];
    const isFull = (): boolean => fills(pending, FULL_BATCH);
    let makeRoom = (): void => undefined;
    let ended = false;
    const subscription = this.store.subscribe(after, {
      onAppends: async (appends) => {
        for (const append of appends) pending.push(append);
        this.wake();
        if (isFull() && !ended) await new Promise<void>((resolve) => (makeRoom = resolve));
      },
      onError: (error) => this.log.warn({ err: error }, "The projector's subscription failed and will resume."),
    });
    try {
      for (let restUntil = 0; !this.stopped.aborted;) {
        const last = pending.at(Math.min(pending.length, MAX_BATCH) - 1);
        const rest = restUntil - performance.now();
        if (!last || (rest > 0 && !isFull() && !this.awaited(after, last.position))) {
          await this.nap(last ? rest : undefined);
          continue;
        }
        const began = performance.now();
        await this.projector.apply(pending.splice(0, MAX_BATCH), { after, upTo: last.position });
        this.onPosition((after = last.position));
        restUntil = performance.now() + Math.min(MAX_REST_MS, (performance.now() - began) * REST_FACTOR);
        makeRoom();
      }
    } finally {
      ended = true;
      makeRoom();
      await subscription.close();
    }
  }

  /**
   * For when a feed without log positions, such as Kafka, does the projecting: moves the position over what has
   * arrived. Topics expire, so empty read models, and any append that the feed never brings, are read from the log.
   */
  async audit(): Promise<void> {
    let fromLog = false;
    for (let movedAt = performance.now(); !this.stopped.aborted;) {
      const after = await this.projector.position();
      this.onPosition(after);
      const page = await this.store.readAll(after, AUDIT_PAGE);
      fromLog ||= after === null || performance.now() - movedAt > FEED_PATIENCE_MS;
      const missing = fromLog ? -1 : (await this.projector.holds(page)).indexOf(false);
      const last = missing < 0 ? page.at(-1) : page[missing - 1];
      if (last) await this.projector.apply(fromLog ? page : [], { after, upTo: last.position });
      if (last || page.length === 0) movedAt = performance.now();
      if (fills(page, AUDIT_PAGE) && missing < 0) continue;
      fromLog = false;
      if (last) this.onPosition(last.position);
      await sleep(AUDIT_EVERY_MS);
    }
  }

  private awaited(after: Position | null, upTo: Position): boolean {
    return !this.store.reaches(after, this.wanted) && this.store.reaches(upTo, this.wanted);
  }

  private nap(ms?: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = ms === undefined ? undefined : setTimeout(resolve, ms);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
