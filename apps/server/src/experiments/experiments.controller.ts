import { Controller, Module } from '@nestjs/common';
import type { Game } from '#game/game';
import {
  getExperiment,
  listExperiments,
  planExperiment,
  startExperiment,
  stopExperiment,
  type Experiment,
  type ExperimentResults,
} from '#protocol/experiments';
import { Analyst, AnalyticsModule, type Asker } from '../analytics/analyst';
import { Catalog } from '../catalog/catalog';
import { CatalogModule } from '../catalog/catalog.module';
import { asTable } from '../http/csv';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import type { Asked } from '../players/caller';
import { newestFirst } from '../runtime/cursor';
import { gameNamed } from '../runtime/games';
import { Staff } from '../staff/staff';
import { StaffModule } from '../staff/staff.controller';
import { refuseReported } from './design';
import { Experiments, experimentWith } from './experiments';
import { generalMetrics, levelMetric, levelOutcomes, showMetric, unitOf } from './metrics';
import { planQuery } from './plan.query';
import { resultsQuery } from './results.query';
import { resultRows, showExperiment } from './show';

@Controller()
export class ExperimentsController {
  constructor(
    private readonly analyst: Analyst,
    private readonly catalog: Catalog,
    private readonly experiments: Experiments,
    private readonly staff: Staff,
  ) {}

  @Endpoint(listExperiments)
  async list(@Input() { params, query, caller }: Asked<typeof listExperiments>): Answer<typeof listExperiments> {
    const game = gameNamed(params.game);
    const catalog = await this.catalog.refresh(game);
    const { items, next } = newestFirst(catalog.experiments, query);
    const metrics = [
      ...generalMetrics(game).map((metric) => ({ ...showMetric(metric), perLevel: false })),
      ...levelOutcomes(game).map((key) => ({ ...showMetric(levelMetric(key, 'a level')), key, perLevel: true })),
    ];
    const authorOf = await this.staff.authorsFor(caller);
    const shown = items.map((experiment) => showExperiment(game, catalog, experiment, authorOf));
    return { items: shown, next, unit: unitOf(game), metrics: game.reported ? [] : metrics };
  }

  @Endpoint(planExperiment)
  plan(@Input() asked: Asked<typeof planExperiment>): Answer<typeof planExperiment> {
    const { metric, effect, goal, arms, share, population } = asked.query;
    const game = gameNamed(asked.params.game);
    refuseReported(game);
    return this.analyst.ask(
      planQuery,
      game.id,
      { ...asked, query: { population } },
      { metric, effect, goal, arms, share },
    );
  }

  @Endpoint(startExperiment)
  async start(@Input() { params, body, caller }: Asked<typeof startExperiment>): Promise<Experiment> {
    const game = gameNamed(params.game);
    return this.shown(game, await this.experiments.start(game, body, caller.actor.id), caller);
  }

  @Endpoint(getExperiment)
  async one(@Input() asked: Asked<typeof getExperiment>): Answer<typeof getExperiment> {
    const game = gameNamed(asked.params.game);
    const answer = await this.results(game, asked.params.id, asked);
    return asTable(asked, `${game.id}-experiment-${answer.id}`, answer, resultRows(answer));
  }

  @Endpoint(stopExperiment)
  async stop(@Input() asked: Asked<typeof stopExperiment>): Promise<ExperimentResults> {
    const game = gameNamed(asked.params.game);
    await this.experiments.stop(game, asked.params.id, asked.body.ship ?? null, asked.caller.actor.id);
    return this.results(game, asked.params.id, asked);
  }

  private async shown(game: Game, id: string, caller: Asker['caller']): Promise<Experiment> {
    const catalog = await this.catalog.refresh(game);
    return showExperiment(game, catalog, experimentWith(catalog, id), await this.staff.authorsFor(caller));
  }

  private async results(game: Game, id: string, asker: Asker): Promise<ExperimentResults> {
    return this.analyst.ask(resultsQuery, game.id, asker, { experiment: await this.shown(game, id, asker.caller) });
  }
}

@Module({
  imports: [AnalyticsModule, CatalogModule, StaffModule],
  controllers: [ExperimentsController],
  providers: [Experiments],
  exports: [Experiments],
})
export class ExperimentsModule {}
