import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Analysis } from '#engines/core/analysis';
import type { Viewer } from '#engines/core/game';
import { IDLE_ATTEMPT_MS } from '#engines/core/time';
import { ProblemError } from '../http/problem';
import { Clock } from '../ops/clock';
import { Log } from '../ops/log';
import { Workers } from '../workers/workers';
import { analyseMatch } from './analyse.task';
import type { MatchHistory } from './read-match';

/** A step of Mine-Seeker, the heaviest, takes about 4 kB. */
const CACHED_STEPS = 15_000;

/** Adds what only the read models know, such as other players' times. */
export type Enricher = (analysis: Analysis, history: MatchHistory, viewer: Viewer) => Promise<Analysis>;

/** Analyses matches in a worker, once each. */
@Injectable()
export class Analyses {
  private readonly enrichers = new Map<string, Enricher>();
  private readonly cache = new LRUCache<string, Promise<string>>({ maxSize: CACHED_STEPS });

  constructor(
    private readonly workers: Workers,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  enrich(game: string, enricher: Enricher): void {
    this.enrichers.set(game, enricher);
  }

  /** As JSON text. */
  async of(history: MatchHistory, viewer: Viewer): Promise<string> {
    const { game, match } = history;
    const idle = game.career !== undefined && this.clock.now() - match.updatedAt >= IDLE_ATTEMPT_MS;
    if (game.status(match.state) !== 'finished' && !(idle && viewer.designer)) {
      throw new ProblemError(409, 'match-not-finished', 'The analysis opens when the match is over.');
    }
    const analysis = await this.cached(history);
    const enricher = this.enrichers.get(game.id);
    if (!enricher) return analysis;
    return enricher(JSON.parse(analysis) as Analysis, history, viewer).then(JSON.stringify, (err: unknown) => {
      this.log.warn({ err, matchId: match.id }, 'The analysis goes out without its comparisons');
      return analysis;
    });
  }

  private cached({ game, match, steps }: MatchHistory): Promise<string> {
    const key = `${match.id} ${match.seq}`;
    const known = this.cache.get(key);
    if (known) return known;
    const analysis = this.workers.run(analyseMatch, { game: game.id, steps });
    this.cache.set(key, analysis, { size: steps.length });
    analysis.catch(() => this.cache.delete(key));
    return analysis;
  }
}
