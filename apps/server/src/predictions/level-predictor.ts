import { Injectable } from '@nestjs/common';
import { calibrate, MIN_CALIBRATION_LEVELS, placeScore, type Calibration } from '#analytics/calibration';
import type { LevelPredicted } from '#game/catalog';
import type { Game } from '#game/game';
import { ALL_SEEING, Analyst, cardsOf } from '../analytics/analyst';
import { contentKey, type GameCatalog, type Level } from '../catalog/game-catalog';
import { LevelPublisher, type Predictor } from '../catalog/level-publisher';
import { Log } from '../runtime/log';
import { waitAtMost } from '../runtime/timers';
import { Forecasts } from './forecasts';
import { playedQuery } from './predictions.query';

/** A publication waits this long for scores, and then for the level in hand. The rest go without. */
const SCORING_MS = 3000;
/** The same for the read models, which may be down. */
const READING_MS = 3000;
const PEOPLE = { query: { population: 'human' }, caller: ALL_SEEING } as const;

/** Predicts for levels as they are checked or published. */
@Injectable()
export class LevelPredictor implements Predictor {
  constructor(
    private readonly forecasts: Forecasts,
    private readonly analyst: Analyst,
    private readonly log: Log,
    publisher: LevelPublisher,
  ) {
    publisher.predictWith(this);
  }

  async scores(game: Game, levels: readonly Level[], signal?: AbortSignal): ReturnType<Predictor['scores']> {
    await this.forecasts.workOut(game, levels, { signal });
    return levels.flatMap((level) => {
      const forecast = this.forecasts.known(game, level);
      return forecast ? { level: level.id, score: forecast.score } : [];
    });
  }

  async toStore(game: Game, catalog: GameCatalog, levels: readonly Level[]): Promise<LevelPredicted[]> {
    const boards = newBoards(game, catalog, levels);
    const fresh = levels.filter(({ id }) => boards.has(id));
    if (fresh.length === 0) return [];
    const deadline = performance.now() + SCORING_MS;
    const without =
      (what: string) =>
      (err: unknown): undefined =>
        void this.log.warn({ err, game: game.id }, `The levels are published without ${what}`);
    const [, calibration] = await Promise.all([
      this.forecasts.workOut(game, fresh, { deadline }).catch(without('a prediction')),
      this.calibration(game, catalog, deadline).catch(without('a calibrated prediction')),
    ]);
    return fresh.flatMap((level) => {
      const score = this.forecasts.known(game, level)?.score;
      if (score === undefined) return [];
      const difficulty = calibration && placeScore(calibration, score).difficulty;
      return { level: level.id, board: boards.get(level.id) as string, score, ...(difficulty && { difficulty }) };
    });
  }

  private async calibration(game: Game, { levels }: GameCatalog, deadline: number): Promise<Calibration | undefined> {
    if (levels.size < MIN_CALIBRATION_LEVELS) return undefined;
    const { played = [] } = (await waitAtMost(READING_MS, this.analyst.ask(playedQuery, game.id, PEOPLE, {}))) ?? {};
    if (played.length < MIN_CALIBRATION_LEVELS) return undefined;
    const needed = played.flatMap(({ level }) => levels.get(level) ?? []);
    await this.forecasts.workOut(game, needed, { deadline });
    const known = new Map(needed.map((level) => [level.id, this.forecasts.known(game, level)]));
    // The levels that were scored in time are the first and easiest, which would bias a fit.
    if ([...known.values()].includes(undefined)) return undefined;
    return calibrate(
      played.flatMap((row) => {
        const forecast = known.get(row.level);
        return forecast ? { ...row, score: forecast.score } : [];
      }),
    );
  }
}

/** By level id. Content that is or was in play has been seen already, so nothing said of it now is a prediction. */
function newBoards(game: Game, catalog: GameCatalog, levels: readonly Level[]): Map<string, string> {
  const { levels: support } = game;
  if (!support?.predict || levels.length === 0) return new Map();
  const before = levels.flatMap(({ id }) => catalog.levels.get(id) ?? catalog.withdrawn.get(id) ?? []);
  const seen = new Set(cardsOf(game, support.index(before)).map(contentKey));
  const isNew = (key: string): boolean => !seen.has(key) && !catalog.predictions.has(key);
  const cards = cardsOf(game, support.index(levels)).filter((card) => isNew(contentKey(card)));
  return new Map(cards.map(({ level, board }) => [level, board]));
}
