import { Controller, Module } from '@nestjs/common';
import { getRules, publishRules, type RulesVersion } from '#protocol/catalog';
import { cancelSchedule, listSchedules } from '#protocol/schedules';
import { getRulesHistory, getThreshold, previewRules } from '#protocol/tuning';
import { Analyst, AnalyticsModule } from '../analytics/analyst';
import { Catalog } from '../catalog/catalog';
import { CatalogModule } from '../catalog/catalog.module';
import { isOpen } from '../catalog/schedule';
import { asTable } from '../http/csv';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import type { Asked } from '../players/caller';
import { newestFirst } from '../runtime/cursor';
import { gameNamed } from '../runtime/games';
import { StaffModule } from '../staff/staff.controller';
import { historyRows, previewRows } from './csv-rows';
import { Publisher } from './publisher';
import { RulesHistory, showRules } from './rules-history';
import { showSchedule, Timetable } from './timetable';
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
    private readonly timetable: Timetable,
  ) {}

  @Endpoint(getRules)
  async rules(@Input() { params, query }: Asked<typeof getRules>): Promise<RulesVersion> {
    return showRules(await this.catalog.refresh(gameNamed(params.game)), query.version);
  }

  @Endpoint(publishRules)
  publish(@Input() { params, body, caller }: Asked<typeof publishRules>): Answer<typeof publishRules> {
    return this.publisher.publishRules(gameNamed(params.game), body, caller.actor.id);
  }

  @Endpoint(listSchedules)
  async schedules(@Input() { params, query }: Asked<typeof listSchedules>): Answer<typeof listSchedules> {
    const { schedules } = await this.catalog.refresh(gameNamed(params.game));
    const { items, next } = newestFirst(schedules, query, (schedule) => !query.open || isOpen(schedule));
    return { items: items.map(showSchedule), next };
  }

  @Endpoint(cancelSchedule)
  cancel(@Input() { params, caller }: Asked<typeof cancelSchedule>): Answer<typeof cancelSchedule> {
    return this.timetable.cancel(gameNamed(params.game), params.id, caller.actor.id);
  }

  @Endpoint(getThreshold)
  async threshold(@Input() asked: Asked<typeof getThreshold>): Answer<typeof getThreshold> {
    const [{ game }, { rule, target = null }] = [asked.params, asked.query];
    const answer = await this.analyst.ask(thresholdQuery, game, asked, { rule, target });
    const rows = answer.curve.map(({ threshold, value, low, high, n }) => ({ [rule]: threshold, value, low, high, n }));
    return asTable(asked, `${game}-${rule}`, answer, rows);
  }

  @Endpoint(previewRules)
  async preview(@Input() { params, query, body, ...rest }: Asked<typeof previewRules>): Answer<typeof previewRules> {
    const { changes, population = query.population, ...filter } = body;
    const asked = { ...rest, query: { ...query, ...filter, population } };
    const answer = await this.tuner.preview(gameNamed(params.game), changes, asked);
    return asTable(asked, `${params.game}-preview`, answer, previewRows(answer));
  }

  @Endpoint(getRulesHistory)
  async versions(@Input() asked: Asked<typeof getRulesHistory>): Answer<typeof getRulesHistory> {
    const { params, query } = asked;
    const answer = await this.history.page(gameNamed(params.game), asked);
    return asTable(asked, `${params.game}-history`, answer, historyRows(answer.items, query.population));
  }
}

@Module({
  imports: [AnalyticsModule, CatalogModule, StaffModule],
  controllers: [TuningController],
  providers: [Tuner, RulesHistory, Publisher, Timetable],
  exports: [Publisher],
})
export class TuningModule {}
