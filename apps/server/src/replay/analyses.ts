import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Viewer } from '#game/game';
import { IDLE_ATTEMPT_MS } from '#game/time';
import { CodedError } from '../errors';
import { extensionOf } from '../games/extensions';
import { Presenter } from '../play/presenter';
import { Projections } from '../projections/projections';
import { Clock } from '../runtime/clock';
import { findMatch } from '../runtime/games';
import { Log } from '../runtime/log';
import { KeyedQueue } from '../runtime/queue';
import { EventStore } from '../store/event-store';
import { Workers } from '../workers/workers';
import { analyseMatch, compareAnalysis, isOver, type Analysed } from './analyse';

const CACHED_MATCHES = 2000;
const CACHED_BYTES = 32 * 2 ** 20;

/** Analyses matches in a worker, once each. */
@Injectable()
export class Analyses {
  private readonly cache = new LRUCache<string, Analysed>({ max: CACHED_MATCHES, maxSize: CACHED_BYTES });
  /** Those who ask about one match together wait for the first, and then find its answer cached. */
  private readonly askers = new KeyedQueue();

  constructor(
    private readonly workers: Workers,
    private readonly store: EventStore,
    private readonly projections: Projections,
    private readonly presenter: Presenter,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** As gzipped JSON. If `signal` takes the first asker out of the queue, the next one asks in its place. */
  async of(matchId: string, viewer: Viewer, signal?: AbortSignal): Promise<Buffer> {
    const { game } = findMatch(matchId);
    const idleSince = viewer.designer ? this.clock.now() - IDLE_ATTEMPT_MS : -Infinity;
    const { match, gzipped } = await this.askers.run(matchId, () => this.current(matchId, idleSince, signal));
    this.presenter.admit(game, match, viewer);
    if (!gzipped || !isOver(game, match, idleSince)) {
      throw new CodedError('conflict', 'match-not-finished', 'The analysis opens when the match is over.');
    }
    const plain = Buffer.from(gzipped.buffer);
    if (!extensionOf(game)?.compare) return plain;
    try {
      const compared = await this.projections.query(
        compareAnalysis,
        { match, gzipped, now: this.clock.now() },
        { signal },
      );
      return Buffer.from(compared.buffer);
    } catch (err) {
      signal?.throwIfAborted();
      this.log.warn({ err, matchId }, 'The analysis goes out without its comparisons');
      return plain;
    }
  }

  private async current(matchId: string, idleSince: number, signal?: AbortSignal): Promise<Analysed> {
    const known = this.cache.get(matchId);
    if (known && (await this.isUnchanged(known))) return known;
    const analysed = await this.workers.run(analyseMatch, { matchId, idleSince }, signal);
    if (analysed.gzipped) this.cache.set(matchId, analysed, { size: analysed.gzipped.length });
    return analysed;
  }

  /** An idle attempt can be resumed, and a finished duel gains steps from a rematch. */
  private async isUnchanged({ match, revision }: Analysed): Promise<boolean> {
    const { game, location } = findMatch(match.id);
    if (game.career && game.status(match.state) === 'finished') return true;
    return (await this.store.readStream(location.stream, revision, 1)).length === 0;
  }
}
