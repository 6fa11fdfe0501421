import { Controller, Module } from '@nestjs/common';
import type { Game } from '#game/game';
import { getPredictions, type LevelPrediction } from '#protocol/predictions';
import { Analyst, AnalyticsModule } from '../analytics/analyst';
import { admitAnalyst } from '../analytics/secrets';
import { catalogUnder } from '../catalog/arms';
import { Catalog } from '../catalog/catalog';
import { CatalogModule } from '../catalog/catalog.module';
import type { Level } from '../catalog/game-catalog';
import { asTable } from '../http/csv';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import type { Asked } from '../players/caller';
import { gameNamed } from '../runtime/games';
import { waitAtMost } from '../runtime/timers';
import { Forecasts } from './forecasts';
import { LevelPredictor } from './level-predictor';
import { predictionsQuery } from './predictions.query';

/** How long an answer waits for scores, before it says that some are pending. A download waits for all. */
const PATIENCE_MS = 15_000;

@Controller()
export class PredictionsController {
  /** By the levels that are being scored, so that asking again starts no second run. */
  private readonly runs = new WeakMap<object, Promise<void>>();

  constructor(
    private readonly analyst: Analyst,
    private readonly catalog: Catalog,
    private readonly forecasts: Forecasts,
  ) {}

  @Endpoint(getPredictions)
  async predictions(@Input() asked: Asked<typeof getPredictions>): Answer<typeof getPredictions> {
    const { params, query, caller } = asked;
    const game = gameNamed(params.game);
    admitAnalyst(game, query.population, !!caller?.staff);
    const catalog = await this.catalog.refresh(game);
    const { levels } = catalogUnder(game, catalog, query.rulesVersion);
    const run = this.score(game, levels);
    await (query.format === 'csv' ? run : waitAtMost(PATIENCE_MS, run));

    const known = [...levels.values()].map((level) => [level.id, this.forecasts.known(game, level)] as const);
    const forecasts = new Map(known.flatMap(([id, forecast]) => (forecast ? [[id, forecast] as const] : [])));
    const found = await this.analyst.ask(predictionsQuery, game.id, asked, { forecasts, stored: catalog.predictions });
    const answer = {
      ...found,
      pending: known.filter(([, forecast]) => forecast === undefined).length,
      record: { ...found.record, baselineName: game.levels?.baselineName ?? "the shortest solution's length" },
    };
    return asTable(asked, `${game.id}-predictions`, answer, answer.items.map(flatten));
  }

  private score(game: Game, levels: ReadonlyMap<string, Level>): Promise<void> {
    const run =
      this.runs.get(levels) ??
      this.forecasts.workOut(game, [...levels.values()]).finally(() => this.runs.delete(levels));
    this.runs.set(levels, run);
    return run;
  }
}

function flatten({ published, ...row }: LevelPrediction): object {
  return {
    ...row,
    publishedAt: published?.at,
    publishedScore: published?.score,
    publishedPredicted: published?.predicted,
    publishedLow: published?.predictedLow,
    publishedHigh: published?.predictedHigh,
  };
}

@Module({
  imports: [AnalyticsModule, CatalogModule],
  controllers: [PredictionsController],
  providers: [Forecasts, LevelPredictor],
})
export class PredictionsModule {}
