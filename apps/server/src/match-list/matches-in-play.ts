import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { isSolo, POPULATIONS } from '#game/game';
import { SECOND } from '#game/time';
import { Clock } from '../runtime/clock';
import { hostedGames } from '../runtime/games';
import { Log } from '../runtime/log';
import { Metrics, type Sample } from '../runtime/metrics';
import { Workers } from '../workers/workers';
import { countMatchesInPlay } from './matches-in-play.query';

/** A scrape needs no token, so however many come, the database is asked no more often than this. */
const RECOUNT_MS = 5 * SECOND;
/** A scrape that has waited this long takes the count before. */
const SCRAPE_WAIT_MS = SECOND;
/** Once a count has been under way for this long, the one before is too old to give. */
const OVERDUE_MS = 30 * SECOND;

type Samples = Sample<'game' | 'population'>[];

/** The gauge of matches in play. It counts in the read models, so every process that has it gives the cluster's total. */
@Injectable()
export class MatchesInPlay {
  private latest: Samples = [];
  private counting: Promise<void> | null = null;
  private askedAt = -Infinity;

  constructor(
    private readonly workers: Workers,
    private readonly clock: Clock,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    const help = 'Unfinished matches that were played lately, in the whole cluster.';
    metrics.gauges('kibitz_matches_in_play', help, ['game', 'population'], () => this.read());
  }

  private async read(): Promise<Samples> {
    if (!this.counting && this.sinceAsked() >= RECOUNT_MS) {
      this.askedAt = this.clock.now();
      this.counting = this.recount().finally(() => (this.counting = null));
    }
    await Promise.race([this.counting, sleep(SCRAPE_WAIT_MS, undefined, { ref: false })]);
    return this.counting && this.sinceAsked() > OVERDUE_MS ? [] : this.latest;
  }

  /** The clock may be set back. */
  private sinceAsked(): number {
    return Math.abs(this.clock.now() - this.askedAt);
  }

  private async recount(): Promise<void> {
    this.latest = await this.count().catch((err: unknown) => {
      this.log.debug({ err }, 'Matches in play could not be counted.');
      return [];
    });
  }

  private async count(): Promise<Samples> {
    const games = hostedGames();
    const soloGames = games.filter(isSolo).map(({ id }) => id);
    // Not through `Projections`, which would hurry the projector and wait for the log.
    const outcome = await this.workers.run(countMatchesInPlay, { now: this.clock.now(), soloGames });
    if ('damaged' in outcome) return [];
    return games.flatMap(({ id: game }) =>
      POPULATIONS.map((population) => ({
        labels: { game, population },
        value: outcome.value.find((row) => row.game === game && row.population === population)?.count ?? 0,
      })),
    );
  }
}
