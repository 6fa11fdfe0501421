import { stepsOf } from '#game/append';
import { HOUR, SECOND } from '#game/time';
import type { Clock } from '../runtime/clock';
import type { Log } from '../runtime/log';
import { repeat, type Repeating } from '../runtime/timers';
import type { EventStore, LoggedAppend, Position, Subscription } from '../store/event-store';
import { dueEntry, type DueEntry, type DueQueue } from './due-queue';
import type { Snapshots } from './snapshots';

const SAVE_EVERY_MS = 30 * SECOND;
const REPORT_EVERY_MS = 2 * SECOND;
/** The replica that stored an append has this long to do its due work itself. */
const WRITER_GRACE_MS = 2 * SECOND;
/** After an outage, clocks that run out this soon are put right at once; the others, when they run out. */
const EXTENDED_AT_ONCE_MS = 25 * HOUR;

interface Saved {
  readonly position: Position | null;
  /** The name is stored. Earlier versions saved no `since`; their entries are looked at once, at start-up. */
  readonly appointments: readonly (Omit<DueEntry, 'since'> & Partial<DueEntry>)[];
  /** The end of the last outage that the entries were visited for. */
  readonly outageEnd?: number | null;
}

/** Folds the whole log into the queue, so that due work is done though the replica that stored it has gone. */
export class ScheduleKeeper {
  private position: Position | null = null;
  private savedPosition: Position | null = null;
  private outageEnd: number | null = null;
  /** Until the log has been read up to `head`. Most of its entries are long settled, so none is queued yet. */
  private backlog: { readonly head: Position | null; readonly entries: Map<string, DueEntry> } | null = null;
  private subscription: Subscription | undefined;
  private chores: Repeating[] = [];

  constructor(
    private readonly queue: DueQueue,
    private readonly store: EventStore,
    private readonly snapshots: Snapshots,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** How much of the log it has read, from 0 to 1. */
  get progress(): number {
    if (!this.backlog?.head) return 1;
    return this.position === null ? 0 : this.store.shareBefore(this.position, this.backlog.head);
  }

  /** Goes on from the saved schedule, and does not wait until the rest of the log is read. */
  async start(): Promise<void> {
    const stored = await this.snapshots.get<Saved>('schedule').catch(() => null);
    const head = await this.store.head();
    const saved = stored?.position && this.store.reaches(head, stored.position) ? stored : null;
    const entries = new Map<string, DueEntry>();
    for (const { matchId, seq, at, since = Number.MAX_SAFE_INTEGER } of saved?.appointments ?? []) {
      entries.set(matchId, { matchId, seq, at, since });
    }
    this.backlog = { head, entries };
    this.position = this.savedPosition = saved?.position ?? null;
    this.outageEnd = saved?.outageEnd ?? null;
    this.follow([]);
    this.subscription = this.store.subscribe(this.position, {
      onAppends: (appends) => this.follow(appends),
      onError: (err) => this.log.warn({ err }, "The schedule's subscription to the log failed and will resume"),
    });
    this.chores = [
      repeat(SAVE_EVERY_MS, this.log, 'save the schedule', () => this.save()),
      repeat(REPORT_EVERY_MS, this.log, 'save the schedule', () => this.report()),
    ];
  }

  async stop(): Promise<void> {
    await Promise.all([this.subscription?.close(), ...this.chores.map((chore) => chore.stop())]);
    await this.save().catch((err: unknown) => this.log.warn({ err }, 'Could not save the schedule'));
  }

  /** Gives the running clocks their time back, once for each outage. */
  visitAfter(outageEnd: number | null): void {
    if (this.backlog || outageEnd === this.outageEnd) return;
    this.outageEnd = outageEnd;
    this.queue.visitEarly(this.clock.now() + EXTENDED_AT_ONCE_MS);
  }

  private follow(appends: readonly LoggedAppend[]): void {
    const { backlog, queue } = this;
    const now = this.clock.now();
    for (const append of appends) {
      for (const mark of stepsOf(append)) {
        const entry = dueEntry(append, mark, now);
        if (backlog && entry) backlog.entries.set(mark.matchId, entry);
        else if (backlog) backlog.entries.delete(mark.matchId);
        else if (entry) queue.add({ ...entry, at: entry.at + WRITER_GRACE_MS });
        else queue.drop(mark.matchId, mark.seq);
      }
      this.position = append.position;
    }
    if (!backlog || !this.store.reaches(this.position, backlog.head)) return;
    for (const entry of backlog.entries.values()) queue.add(entry);
    this.backlog = null;
  }

  private async report(): Promise<void> {
    if (!this.backlog) return;
    const percent = Math.floor(this.progress * 100);
    await this.save();
    this.log.info({ percent }, 'Reading the log for deadlines and bot moves. Play goes on meanwhile');
  }

  private async save(): Promise<void> {
    const { position, outageEnd, backlog } = this;
    if (position === this.savedPosition) return;
    const appointments = backlog ? [...backlog.entries.values()] : this.queue.all();
    await this.snapshots.put('schedule', { position, appointments, outageEnd } satisfies Saved);
    this.savedPosition = position;
  }
}
