import { Controller, Module, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  getAttention,
  getAudience,
  getBonuses,
  getDifficulty,
  getLevelAnalytics,
  getParAdvice,
  listParAdvice,
  parAdvice,
} from '#protocol/analytics';
import type { InputOf, ResponseOf } from '#protocol/route';
import { Analyst, AnalyticsModule } from '../analytics/analyst';
import { parsQuery, type Advice } from '../analytics/par/advice';
import { asTable, measureRows } from '../http/csv';
import { Endpoint, Input, Who } from '../http/endpoint';
import type { Caller } from '../players/caller';
import { Projections } from '../projections/projections';
import { gameNamed } from '../runtime/games';
import { attentionQuery, audienceQuery, bonusesQuery, difficultyQuery, levelQuery } from './charts.queries';

/** The analytics routes, for any game that declares what each needs. */
@Controller()
export class ChartsController {
  constructor(
    private readonly analyst: Analyst,
    private readonly projections: Projections,
  ) {}

  @Endpoint(getAudience)
  audience(@Input() { params }: InputOf<typeof getAudience>): Promise<ResponseOf<typeof getAudience>> {
    return this.projections.query(audienceQuery, gameNamed(params.game).id);
  }

  @Endpoint(getDifficulty)
  async difficulty(
    @Input() { params: { game }, query }: InputOf<typeof getDifficulty>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getDifficulty> | string> {
    const answer = await this.analyst.ask(difficultyQuery, game, query, caller, {});
    return asTable(reply, query, `${game}-difficulty`, answer, answer.items);
  }

  @Endpoint(getLevelAnalytics)
  async level(
    @Input() { params: { game, id }, query }: InputOf<typeof getLevelAnalytics>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getLevelAnalytics> | string> {
    const answer = await this.analyst.ask(levelQuery, game, query, caller, { id });
    return asTable(reply, query, `${game}-${id}`, answer, measureRows(answer.summary.title, answer));
  }

  @Endpoint(getBonuses)
  async bonuses(
    @Input() { params: { game }, query }: InputOf<typeof getBonuses>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getBonuses> | string> {
    const answer = await this.analyst.ask(bonusesQuery, game, query, caller, { pooled: query.versions === 'all' });
    const rows = answer.sections.flatMap((section) => measureRows(section.title, section));
    const version = answer.rulesVersion === null ? '' : `-v${answer.rulesVersion}`;
    const counted = { ...query, rulesVersion: answer.rulesVersion ?? undefined };
    return asTable(reply, counted, `${game}-bonuses${version}`, answer, rows);
  }

  @Endpoint(getParAdvice)
  async par(
    @Input() { params: { game }, query }: InputOf<typeof getParAdvice>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getParAdvice> | string> {
    const { level, target } = query;
    const { items, ...basis } = await this.analyst.ask(parsQuery, game, query, caller, { level, target });
    const advice = items[0] as Advice;
    return asTable(reply, query, `${game}-${level}-par`, { ...basis, ...advice }, advice.curve);
  }

  @Endpoint(listParAdvice)
  async pars(
    @Input() { params: { game }, query }: InputOf<typeof listParAdvice>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof listParAdvice> | string> {
    const answer = await this.analyst.ask(parsQuery, game, query, caller, { target: query.target });
    const items = answer.items.map((advice) => parAdvice.parse(advice));
    return asTable(reply, query, `${game}-pars`, { ...answer, items }, items);
  }

  @Endpoint(getAttention)
  async attention(
    @Input() { params: { game }, query }: InputOf<typeof getAttention>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getAttention> | string> {
    const answer = await this.analyst.ask(attentionQuery, game, query, caller, { target: query.target });
    return asTable(reply, query, `${game}-attention`, answer, answer.items);
  }
}

@Module({ imports: [AnalyticsModule], controllers: [ChartsController] })
export class ChartsModule {}
