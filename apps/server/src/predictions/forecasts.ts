import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Game } from '#game/game';
import type { Forecast } from '#game/levels';
import type { Level } from '../catalog/game-catalog';
import { Log } from '../runtime/log';
import { memoised } from '../runtime/memoised';
import { Workers } from '../workers/workers';
import { forecastLevels, type Forecasted } from './forecast-levels';

const CACHED_LEVELS = 50_000;
const LEVELS_PER_JOB = 50;

/** By content, so that a level which was checked is not scored again when it is published. */
const hashOf = memoised((level: Level) => hash('sha1', JSON.stringify(level), 'base64'));
const keyOf = (game: Game, level: Level): string => `${game.id} ${hashOf(level)}`;

/** Levels' scores, worked out in workers when they are first wanted. */
@Injectable()
export class Forecasts {
  private readonly cache = new LRUCache<string, Forecasted>({ max: CACHED_LEVELS });

  constructor(
    private readonly workers: Workers,
    private readonly log: Log,
  ) {}

  /** Undefined until it has been worked out, and null if nothing can be said. */
  known(game: Game, level: Level): Forecast | null | undefined {
    return game.levels?.predict ? this.cache.get(keyOf(game, level))?.forecast : null;
  }

  /** Makes these known. It starts no more work after `deadline`, a `performance.now()`, and ends it on `signal`. */
  async workOut(
    game: Game,
    levels: readonly Level[],
    { deadline = Infinity, signal }: { deadline?: number; signal?: AbortSignal } = {},
  ): Promise<void> {
    for (let next = 0; next < levels.length && performance.now() < deadline;) {
      const run = levels.slice(next, next + LEVELS_PER_JOB);
      const missing = run.filter((level) => this.known(game, level) === undefined);
      if (missing.length === 0) next += run.length;
      else {
        const done = await this.workers.run(forecastLevels, { game: game.id, levels: missing }, signal);
        for (const [index, forecasted] of done.entries()) this.keep(game, missing[index] as Level, forecasted);
      }
    }
  }

  private keep(game: Game, level: Level, forecasted: Forecasted): void {
    const { fault } = forecasted;
    if (fault) this.log.warn({ game: game.id, level: level.id, fault }, "A level's difficulty could not be predicted");
    this.cache.set(keyOf(game, level), forecasted);
  }
}
