import { Controller, Module } from '@nestjs/common';
import {
  getAttention,
  getAudience,
  getBonuses,
  getDifficulty,
  getLevelAnalytics,
  getParAdvice,
  listParAdvice,
  parAdvice,
  type Concern,
} from '#protocol/analytics';
import { Analyst, AnalyticsModule } from '../analytics/analyst';
import { parsQuery, type Advice } from '../analytics/par/advice';
import { leavingConcernsQuery } from '../analytics/retention/leaving';
import { CatalogModule } from '../catalog/catalog.module';
import { asTable, measureRows } from '../http/csv';
import { departureOf } from '../http/departure';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import type { Asked } from '../players/caller';
import { Projections } from '../projections/projections';
import { gameNamed } from '../runtime/games';
import { attentionQuery, audienceQuery, bonusesQuery, difficultyQuery, levelQuery } from './charts.queries';
import { RetentionController } from './retention.controller';

/** The analytics routes, for any game that declares what each needs. */
@Controller()
export class ChartsController {
  constructor(
    private readonly analyst: Analyst,
    private readonly projections: Projections,
  ) {}

  @Endpoint(getAudience)
  audience(@Input() { params, reply }: Asked<typeof getAudience>): Answer<typeof getAudience> {
    return this.projections.query(audienceQuery, gameNamed(params.game).id, { signal: departureOf(reply.raw) });
  }

  @Endpoint(getDifficulty)
  async difficulty(@Input() asked: Asked<typeof getDifficulty>): Answer<typeof getDifficulty> {
    const { game } = asked.params;
    const answer = await this.analyst.ask(difficultyQuery, game, asked, {});
    return asTable(asked, `${game}-difficulty`, answer, answer.items);
  }

  @Endpoint(getLevelAnalytics)
  async level(@Input() asked: Asked<typeof getLevelAnalytics>): Answer<typeof getLevelAnalytics> {
    const { game, id } = asked.params;
    const answer = await this.analyst.ask(levelQuery, game, asked, { id });
    return asTable(asked, `${game}-${id}`, answer, measureRows(answer.summary.title, answer));
  }

  @Endpoint(getBonuses)
  async bonuses(@Input() asked: Asked<typeof getBonuses>): Answer<typeof getBonuses> {
    const { params } = asked;
    const pooled = asked.query.versions === 'all';
    const query = { ...asked.query, arms: asked.query.arms ?? (pooled ? 'all' : undefined) } as const;
    const answer = await this.analyst.ask(bonusesQuery, params.game, { ...asked, query }, { pooled });
    const rows = answer.sections.flatMap((section) => measureRows(section.title, section));
    const version = answer.rulesVersion === null ? '' : `-v${answer.rulesVersion}`;
    const counted = { ...query, rulesVersion: answer.rulesVersion ?? undefined };
    return asTable({ ...asked, query: counted }, `${params.game}-bonuses${version}`, answer, rows);
  }

  @Endpoint(getParAdvice)
  async par(@Input() asked: Asked<typeof getParAdvice>): Answer<typeof getParAdvice> {
    const [{ game }, { level, target }] = [asked.params, asked.query];
    const { items, ...basis } = await this.analyst.ask(parsQuery, game, asked, { level, target });
    const advice = items[0] as Advice;
    return asTable(asked, `${game}-${level}-par`, { ...basis, ...advice }, advice.curve);
  }

  @Endpoint(listParAdvice)
  async pars(@Input() asked: Asked<typeof listParAdvice>): Answer<typeof listParAdvice> {
    const { game } = asked.params;
    const answer = await this.analyst.ask(parsQuery, game, asked, { target: asked.query.target });
    const items = answer.items.map((advice) => parAdvice.parse(advice));
    return asTable(asked, `${game}-pars`, { ...answer, items }, items);
  }

  @Endpoint(getAttention)
  async attention(@Input() asked: Asked<typeof getAttention>): Answer<typeof getAttention> {
    const [{ game }, { target, kind }] = [asked.params, asked.query];
    // On two threads: one after the other, they take 55% longer at 100,000 players.
    const [answer, leaving] = await Promise.all([
      this.analyst.ask(attentionQuery, game, asked, { target }),
      (kind ?? 'leaving') === 'leaving'
        ? this.analyst.ask(leavingConcernsQuery, game, asked, {})
        : { items: [], behind: false },
    ]);
    const gap = ({ value, expected }: Concern): number => Math.abs(value - expected);
    const items = [...answer.items, ...leaving.items]
      .filter((item) => item.kind === (kind ?? item.kind))
      .sort((a, b) => gap(b) - gap(a));
    return asTable(asked, `${game}-attention`, { ...answer, behind: answer.behind || leaving.behind, items }, items);
  }
}

@Module({ imports: [AnalyticsModule, CatalogModule], controllers: [ChartsController, RetentionController] })
export class ChartsModule {}
