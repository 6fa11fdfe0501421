import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { stepsOf, type Append } from '#game/append';
import { locateMatch, streamCategory } from '#game/match-id';
import { HOUR, isAhead, MINUTE, SECOND } from '#game/time';
import { CodedError } from '../errors';
import { isSimulated } from '../players/built-in';
import { Clock } from '../runtime/clock';
import { isGameFault } from '../runtime/game-faults';
import { findGame } from '../runtime/games';
import { Log } from '../runtime/log';
import { Metrics } from '../runtime/metrics';
import { repeat, type Repeating } from '../runtime/timers';
import { EventStore, type Position } from '../store/event-store';
import { LogFollower } from '../store/log-follower';
import { logPages } from '../store/read';
import { DueQueue, type DueEntry } from './due-queue';
import { DueWork } from './due-work';
import { Snapshots } from './snapshots';
import { BEAT_MS, Uptime, type Heartbeat } from './uptime';

const SAVE_EVERY_MS = 30 * SECOND;
const SWEEP_MS = SECOND;
const RETRY_MS = 2 * SECOND;
/** A match that waits on faulty code goes on once that is mended. */
const FAULT_RETRY_MS = MINUTE;
/** Simulated play is dated in the past, so its deadlines have passed while it is still being played. */
const SIMULATION_GRACE_MS = 5 * MINUTE;
/** After an outage, clocks that run out this soon are put right at once; the others, when they run out. */
const EXTENDED_AT_ONCE_MS = 25 * HOUR;

interface Saved {
  readonly position: Position | null;
  /** The name is stored. Earlier versions saved no `since`; their entries are looked at once, at start-up. */
  readonly appointments: readonly (Omit<DueEntry, 'since'> & Partial<DueEntry>)[];
}

/** Follows the log for matches that have work due. Every replica runs one; duplicates are refused. */
@Injectable()
export class Scheduler implements OnModuleDestroy {
  private readonly queue: DueQueue;
  /** By game. */
  private readonly lastAppendAt = new Map<string, number>();
  private savedPosition: Position | null = null;
  private chores: Repeating[] = [];
  private starting: Promise<void> | undefined;
  private stopped = false;

  constructor(
    private readonly store: EventStore,
    private readonly follower: LogFollower,
    private readonly snapshots: Snapshots,
    private readonly uptime: Uptime,
    private readonly work: DueWork,
    private readonly clock: Clock,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.queue = new DueQueue(clock, (entry) => this.attend(entry));
    follower.listen((append) => this.note(append));
    metrics.gauge('kibitz_scheduled_matches', 'Matches with a deadline or a bot move ahead', () => this.queue.size);
  }

  /** Only a serving process starts it. */
  start(): Promise<void> {
    this.starting ??= this.catchUp();
    return this.starting;
  }

  async onModuleDestroy(): Promise<void> {
    this.stopped = true;
    await this.starting?.catch(() => undefined);
    await this.queue.stop();
    if (this.chores.length === 0) return;
    await Promise.all(this.chores.map((chore) => chore.stop()));
    await Promise.all([this.save(), this.uptime.beat()]).catch((err: unknown) =>
      this.log.warn({ err }, 'Could not save the schedule'),
    );
  }

  private async catchUp(): Promise<void> {
    const saved = await this.usableSave();
    for (const entry of saved?.appointments ?? []) {
      this.queue.put({ since: Number.MAX_SAFE_INTEGER, ...entry });
    }
    for await (const page of logPages(this.store, { after: saved?.position })) {
      if (this.stopped) return;
      for (const append of page) this.note(append);
    }
    await this.beat({ at: Math.max(0, ...this.lastAppendAt.values()), games: Object.fromEntries(this.lastAppendAt) });
    this.queue.start();
    this.chores = [
      repeat(SWEEP_MS, this.log, 'look for due work', () => Promise.resolve(this.queue.sweep())),
      repeat(BEAT_MS, this.log, 'write the heartbeat', () => this.beat()),
      repeat(SAVE_EVERY_MS, this.log, 'save the schedule', () => this.save()),
    ];
  }

  private async usableSave(): Promise<Saved | null> {
    const saved = await this.snapshots.get<Saved>('schedule').catch(() => null);
    const head = await this.store.head();
    return saved?.position && this.store.reaches(head, saved.position) ? saved : null;
  }

  private note(append: Append): void {
    const { at, actor } = append;
    const game = streamCategory(append.stream);
    const now = this.clock.now();
    if (!isAhead(at, now)) this.lastAppendAt.set(game, Math.max(this.lastAppendAt.get(game) ?? 0, at));
    for (const { matchId, seq, dueAt } of stepsOf(append)) {
      if (dueAt === null) this.queue.drop(matchId, seq);
      else if (!isSimulated(actor)) this.queue.put({ matchId, seq, at: dueAt, since: at });
      else this.queue.put({ matchId, seq, at: Math.max(dueAt, now + SIMULATION_GRACE_MS), since: Math.max(at, now) });
    }
  }

  private async beat(assumed?: Heartbeat): Promise<void> {
    const foundOutage = await this.uptime.beat(assumed).catch((err: unknown) => {
      this.log.warn({ err }, 'Could not write the heartbeat');
      return false;
    });
    if (foundOutage) this.queue.visitEarly(this.clock.now() + EXTENDED_AT_ONCE_MS);
  }

  private async attend({ matchId, seq }: DueEntry): Promise<void> {
    // It stays in the schedule, for when its game is back in the configuration.
    if (!findGame(locateMatch(matchId)?.game ?? '')) return;
    const since = this.clock.now();
    try {
      const at = await this.work.attend(matchId);
      if (at === null) this.queue.drop(matchId, seq);
      else this.queue.put({ matchId, seq, at, since });
    } catch (err) {
      if (this.stopped) return;
      this.log.error({ err, matchId }, 'Due work failed');
      const refused = err instanceof CodedError && !err.isServerFault;
      if (isGameFault(err)) this.queue.put({ matchId, seq, at: this.clock.now() + FAULT_RETRY_MS, since });
      else if (refused) this.queue.drop(matchId, seq);
      else this.queue.put({ matchId, seq, at: this.clock.now() + RETRY_MS, since });
    }
  }

  private async save(): Promise<void> {
    const { position } = this.follower;
    if (position === this.savedPosition) return;
    await this.snapshots.put('schedule', { position, appointments: this.queue.all() } satisfies Saved);
    this.savedPosition = position;
  }
}
