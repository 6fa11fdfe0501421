import { Injectable } from '@nestjs/common';
import type { Game, Outage } from '#game/game';
import { isAhead, SECOND } from '#game/time';
import { Clock } from '../runtime/clock';
import { usesDataFolder } from '../runtime/data-folder';
import { hostedGames } from '../runtime/games';
import { Settings } from '../settings/settings';
import { EventStore } from '../store/event-store';
import { LogFollower } from '../store/log-follower';
import { Snapshots } from './snapshots';

export const BEAT_MS = SECOND;
/** A longer silence than this means that no replica was able to serve. */
const SILENCE_MS = 5 * SECOND;
const OUTAGES_KEPT = 50;

interface Heartbeat {
  readonly at: number;
  /** When each game was last hosted, by id. Earlier versions saved none. */
  readonly games?: Readonly<Record<string, number>>;
}

/** With `game`, a time when that game was out of the configuration. */
type Recorded = Outage & { readonly game?: string };

/** Works out when nobody could play, from a heartbeat that all replicas share and from appends that failed. */
@Injectable()
export class Uptime {
  /** Real time, so that a process that was frozen notices, and a test's clock does not look like one. */
  private lastBeatAt: number | null = null;
  /** A log that answers reads can still refuse writes, as on a full disk. */
  private refusingSince: number | null = null;
  /** Kept here until the next beat has stored it. */
  private refused: Outage | null = null;

  constructor(
    private readonly snapshots: Snapshots,
    private readonly store: EventStore,
    private readonly follower: LogFollower,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  appendFailed(): void {
    this.refusingSince ??= this.clock.now();
  }

  appendStored(): void {
    if (this.refusingSince === null) return;
    this.refused = { from: this.refused?.from ?? this.refusingSince, to: this.clock.now() };
    this.refusingSince = null;
  }

  /** Notes that play is possible now. Gives the end of the latest outage that any replica has found. */
  async beat(): Promise<number | null> {
    await this.store.head();
    const { refused } = this;
    if (refused) await this.record(refused);
    if (this.refused === refused) this.refused = null;
    const last = (await this.snapshots.get<Heartbeat>('heartbeat')) ?? { at: 0, games: {} };
    if (this.absent()) await this.recordSilence(last.at);
    if (last.at > 0 || !this.follower.startedEmpty) await this.recordReturns(last);
    const at = this.clock.now();
    const games = { ...last.games, ...Object.fromEntries(hostedGames().map(({ id }) => [id, at])) };
    await this.snapshots.put('heartbeat', { at, games } satisfies Heartbeat);
    this.lastBeatAt = Date.now();
    return (await this.forgetFuture()).at(-1)?.to ?? null;
  }

  /** The latest times when the game could not be played, the oldest first. */
  async outages({ id }: Game): Promise<Outage[]> {
    if (this.absent()) await this.beat();
    const { refused, refusingSince } = this;
    const ongoing = refusingSince === null ? null : { from: refusingSince, to: this.clock.now() };
    const recorded = (await this.recorded()).filter(({ game = id }) => game === id);
    return [...recorded, refused, ongoing]
      .filter((outage) => outage !== null)
      .filter(({ to }) => !isAhead(to, this.clock.now()))
      .map(({ from, to }) => ({ from, to }))
      .sort((one, other) => one.from - other.from);
  }

  private absent(): boolean {
    return this.lastBeatAt === null || Date.now() - this.lastBeatAt > SILENCE_MS;
  }

  private async recorded(): Promise<Recorded[]> {
    return (await this.snapshots.get<Recorded[]>('outages')) ?? [];
  }

  /**
   * A clock that jumps ahead looks like an outage, which must not be given back again when its time really comes.
   * Gives the outages that are left.
   */
  private async forgetFuture(): Promise<Recorded[]> {
    const recorded = await this.recorded();
    const now = this.clock.now();
    if (!recorded.some(({ to }) => isAhead(to, now))) return recorded;
    const past = recorded.filter(({ from }) => from < now).map((each) => ({ ...each, to: Math.min(each.to, now) }));
    await this.snapshots.put('outages', past);
    return past;
  }

  private async recordSilence(from: number): Promise<void> {
    const outage = { from, to: this.clock.now() };
    // A data folder has one server, so its every restart is an outage.
    const tolerated = usesDataFolder(this.settings) ? 0 : SILENCE_MS;
    if (outage.from > 0 && outage.to - outage.from > tolerated) await this.record(outage);
  }

  /**
   * Finds the hosted games that have missed heartbeats which others had. For one that has had none, as after an import,
   * nobody knows how long its clocks had run, so they begin again.
   */
  private async recordReturns({ at, games }: Heartbeat): Promise<void> {
    if (!games) return;
    for (const { id: game } of hostedGames()) {
      const from = games[game] ?? 0;
      if (from === 0 || at - from > SILENCE_MS) await this.record({ game, from, to: this.clock.now() });
    }
  }

  private async record(outage: Recorded): Promise<void> {
    await this.snapshots.put('outages', [...(await this.recorded()), outage].slice(-OUTAGES_KEPT));
  }
}
