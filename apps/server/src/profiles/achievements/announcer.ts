import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Append } from '#game/append';
import { SECOND } from '#game/time';
import { Peers } from '../../live/peers';
import { Watches } from '../../live/watches';
import { Projections } from '../../projections/projections';
import { Log } from '../../runtime/log';
import { repeat, type Repeating } from '../../runtime/timers';
import { LogFollower } from '../../store/log-follower';
import { readNewAwards } from './queries';

const ANNOUNCE_EVERY_MS = SECOND;
const AWARDS_REMEMBERED = 20_000;

/** Tells this replica's connected players of the achievements that the projections find in their play. */
@Injectable()
export class Announcer implements OnModuleDestroy {
  /** For each player, the time of their earliest play that has not been looked at. */
  private since = new Map<string, number>();
  /** Two commands in one millisecond would otherwise bring an award twice. */
  private readonly announced = new LRUCache<string, true>({ max: AWARDS_REMEMBERED });
  private readonly announcing: Repeating;
  private stopped = false;

  constructor(
    private readonly peers: Peers,
    private readonly watches: Watches,
    private readonly projections: Projections,
    follower: LogFollower,
    log: Log,
  ) {
    follower.listen((append) => this.note(append));
    this.announcing = repeat(ANNOUNCE_EVERY_MS, log, 'announce achievements', () =>
      this.announce().catch((error: unknown) => {
        if (!this.stopped) throw error;
      }),
    );
  }

  /** Not awaited: a round may be waiting for a projector that is down. */
  onModuleDestroy(): void {
    this.stopped = true;
    void this.announcing.stop();
  }

  private note({ actor, at, events }: Append): void {
    this.mark(actor, at);
    // A win can come from the opponent's command, or the scheduler's.
    const step = events.at(-1)?.step;
    if (step?.status === 'finished') for (const watcher of this.watches.watchers(step.matchId)) this.mark(watcher, at);
  }

  private mark(playerId: string, at: number): void {
    if (!this.since.has(playerId) && this.peers.isConnected(playerId)) this.since.set(playerId, at);
  }

  private async announce(): Promise<void> {
    const { since } = this;
    if (since.size === 0) return;
    this.since = new Map();
    await this.projections.caughtUp();
    for (const { playerId, achievement } of await this.projections.query(readNewAwards, since)) {
      const key = `${playerId} ${achievement.game} ${achievement.id}`;
      if (!this.announced.has(key)) this.peers.notify(playerId, 'achievement', achievement);
      this.announced.set(key, true);
    }
  }
}
