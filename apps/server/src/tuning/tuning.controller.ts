import { Controller, Module, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { getRules, publishRules, type RulesVersion } from '#protocol/catalog';
import type { InputOf, ResponseOf } from '#protocol/route';
import { getRulesHistory, getThreshold, previewRules } from '#protocol/tuning';
import { Analyst, AnalyticsModule } from '../analytics/analyst';
import { Catalog } from '../catalog/catalog';
import { CatalogModule } from '../catalog/catalog.module';
import { asTable } from '../http/csv';
import { Endpoint, Input, Who } from '../http/endpoint';
import type { Caller } from '../players/caller';
import { gameNamed } from '../runtime/games';
import { historyRows, previewRows } from './csv-rows';
import { Publisher } from './publisher';
import { RulesHistory, showRules } from './rules-history';
import { Tuner } from './tuner';
import { thresholdQuery } from './tuning.queries';

@Controller()
export class TuningController {
  constructor(
    private readonly analyst: Analyst,
    private readonly catalog: Catalog,
    private readonly publisher: Publisher,
    private readonly tuner: Tuner,
    private readonly history: RulesHistory,
  ) {}

  @Endpoint(getRules)
  async rules(@Input() { params, query }: InputOf<typeof getRules>): Promise<RulesVersion> {
    return showRules(await this.catalog.refresh(gameNamed(params.game)), query.version);
  }

  @Endpoint(publishRules)
  async publish(@Input() { params, body }: InputOf<typeof publishRules>): Promise<RulesVersion> {
    const game = gameNamed(params.game);
    const version = await this.publisher.publishRules(game, body);
    return showRules(this.catalog.current(game), version);
  }

  @Endpoint(getThreshold)
  async threshold(
    @Input() { params: { game }, query }: InputOf<typeof getThreshold>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getThreshold> | string> {
    const { rule, target = null } = query;
    const answer = await this.analyst.ask(thresholdQuery, game, query, caller, { rule, target });
    const rows = answer.curve.map(({ threshold, value, low, high, n }) => ({ [rule]: threshold, value, low, high, n }));
    return asTable(reply, query, `${game}-${rule}`, answer, rows);
  }

  @Endpoint(previewRules)
  async preview(
    @Input() { params, query, body }: InputOf<typeof previewRules>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof previewRules> | string> {
    const { changes, population = query.population, ...filter } = body;
    const asked = { ...query, ...filter, population };
    const answer = await this.tuner.preview(gameNamed(params.game), changes, asked, caller);
    return asTable(reply, asked, `${params.game}-preview`, answer, previewRows(answer));
  }

  @Endpoint(getRulesHistory)
  async versions(
    @Input() { params, query }: InputOf<typeof getRulesHistory>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getRulesHistory> | string> {
    const answer = await this.history.page(gameNamed(params.game), query, caller);
    return asTable(reply, query, `${params.game}-history`, answer, historyRows(answer.items, query.population));
  }
}

@Module({
  imports: [AnalyticsModule, CatalogModule],
  controllers: [TuningController],
  providers: [Tuner, RulesHistory, Publisher],
  exports: [Publisher],
})
export class TuningModule {}
