import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { stepsOf, type Append } from '#game/append';
import { SYSTEM } from '#game/game';
import { locateMatch } from '#game/match-id';
import { MINUTE, SECOND } from '#game/time';
import { CodedError } from '../errors';
import { isBot } from '../players/built-in';
import { Clock } from '../runtime/clock';
import { usesDataFolder } from '../runtime/data-folder';
import { isGameFault } from '../runtime/game-faults';
import { findGame } from '../runtime/games';
import { Log } from '../runtime/log';
import { Metrics } from '../runtime/metrics';
import { repeat, type Repeating } from '../runtime/timers';
import { Settings } from '../settings/settings';
import { EventStore } from '../store/event-store';
import { CommandLoop } from './command-loop';
import { dueEntry, DueQueue, type DueEntry } from './due-queue';
import { DueWork } from './due-work';
import { ScheduleKeeper } from './schedule-keeper';
import { ScheduleLease } from './schedule-lease';
import { Snapshots } from './snapshots';
import { BEAT_MS, Uptime } from './uptime';

const SWEEP_MS = SECOND;
const RETRY_MS = 2 * SECOND;
/** A match that waits on faulty code goes on once that is mended. */
const FAULT_RETRY_MS = MINUTE;
/** A replica counts as busy for so long after a player's command. */
const BUSY_FOR_MS = 30 * SECOND;

/**
 * Does the due work of the appends that this replica stores. One replica also keeps the whole log's schedule, and does
 * what the others leave. Duplicates are refused.
 */
@Injectable()
export class Scheduler implements OnModuleDestroy {
  private readonly queue: DueQueue;
  /** Null for a data folder, which has one server. */
  private readonly lease: ScheduleLease | null;
  private keeper: ScheduleKeeper | null = null;
  private busyUntil = 0;
  private chores: Repeating[] = [];
  private starting: Promise<void> | undefined;
  private stopped = false;

  constructor(
    private readonly store: EventStore,
    private readonly snapshots: Snapshots,
    private readonly uptime: Uptime,
    private readonly work: DueWork,
    private readonly clock: Clock,
    private readonly log: Log,
    loop: CommandLoop,
    settings: Settings,
    metrics: Metrics,
  ) {
    this.queue = new DueQueue(clock, (entry) => this.attend(entry));
    this.lease = usesDataFolder(settings) ? null : new ScheduleLease(snapshots);
    loop.onStored((append) => this.note(append));
    metrics.gauge('kibitz_scheduled_matches', 'Matches with a deadline or a bot move ahead', () => this.queue.size);
    metrics.gauge('kibitz_schedule_keeper', '1 on the replica that keeps the schedule', () => (this.keeper ? 1 : 0));
    metrics.gauge(
      'kibitz_schedule_progress_ratio',
      'How much of the log has been read for deadlines and bot moves; below 1 after a restore',
      () => this.keeper?.progress ?? 1,
    );
  }

  /** Only a serving process starts it. */
  start(): Promise<void> {
    this.starting ??= this.begin();
    return this.starting;
  }

  async onModuleDestroy(): Promise<void> {
    if (!this.starting) return;
    this.stopped = true;
    await this.starting;
    await Promise.all([this.queue.stop(), ...this.chores.map((chore) => chore.stop())]);
    await this.keeper?.stop();
    await Promise.all([this.keeper && this.lease?.release(), this.uptime.beat()]).catch((err: unknown) =>
      this.log.warn({ err }, 'Could not write the heartbeat'),
    );
  }

  private async begin(): Promise<void> {
    await this.beat().catch((err: unknown) => this.log.warn({ err }, 'Could not write the heartbeat'));
    this.queue.start();
    this.chores = [
      repeat(SWEEP_MS, this.log, 'look for due work', () => Promise.resolve(this.queue.sweep())),
      repeat(BEAT_MS, this.log, 'write the heartbeat', () => this.beat()),
    ];
  }

  private note(append: Append): void {
    const now = this.clock.now();
    for (const mark of stepsOf(append)) {
      const entry = dueEntry(append, mark, now);
      if (entry) this.queue.put({ ...entry, own: true });
      else this.queue.drop(mark.matchId, mark.seq);
    }
    if (append.actor !== SYSTEM.id && !isBot(append.actor)) this.busyUntil = performance.now() + BUSY_FOR_MS;
  }

  private async beat(): Promise<void> {
    await this.keepScheduleIfChosen();
    const outageEnd = await this.uptime.beat();
    this.keeper?.visitAfter(outageEnd);
  }

  private async keepScheduleIfChosen(): Promise<void> {
    const busy = performance.now() < this.busyUntil || (this.keeper?.progress ?? 1) < 1;
    const chosen = (await this.lease?.hold(busy)) ?? true;
    if (chosen && !this.keeper) {
      const keeper = new ScheduleKeeper(this.queue, this.store, this.snapshots, this.clock, this.log);
      await keeper.start();
      this.keeper = keeper;
    } else if (!chosen && this.keeper) {
      await this.keeper.stop();
      this.keeper = null;
      for (const { matchId, seq, own } of this.queue.all()) if (!own) this.queue.drop(matchId, seq);
    }
  }

  private async attend(entry: DueEntry): Promise<void> {
    const { matchId, seq } = entry;
    // It stays in the schedule, for when its game is back in the configuration.
    if (!findGame(locateMatch(matchId)?.game ?? '')) return;
    const since = this.clock.now();
    try {
      const at = await this.work.attend(matchId);
      if (at === null) this.queue.drop(matchId, seq);
      else this.queue.put({ ...entry, at, since });
    } catch (err) {
      if (this.stopped) return;
      this.log.error({ err, matchId }, 'Due work failed');
      const refused = err instanceof CodedError && !err.isServerFault;
      if (isGameFault(err)) this.queue.put({ ...entry, at: this.clock.now() + FAULT_RETRY_MS, since });
      else if (refused) this.queue.drop(matchId, seq);
      else this.queue.put({ ...entry, at: this.clock.now() + RETRY_MS, since });
    }
  }
}
