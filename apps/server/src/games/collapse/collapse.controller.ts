import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { getCommonMoves, getPar, listPars, parAdvice } from '#protocol/analytics';
import type { InputOf, ResponseOf } from '#protocol/route';
import { Analyst } from '../../analytics/analyst';
import { asTable } from '../../http/csv';
import { Endpoint, Input, Who } from '../../http/endpoint';
import type { Caller } from '../../players/caller';
import { Workers } from '../../workers/workers';
import { parsQuery, pushesQuery } from './collapse.queries';
import { fatalMoves } from './fatal-moves.task';
import type { Advice } from './par';

const GAME = 'collapse';

@Controller()
export class CollapseAnalyticsController {
  constructor(
    private readonly analyst: Analyst,
    private readonly workers: Workers,
  ) {}

  @Endpoint(getPar)
  async par(
    @Input() { query }: InputOf<typeof getPar>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getPar> | string> {
    const { level, target } = query;
    const { items, ...basis } = await this.analyst.ask(parsQuery, GAME, query, caller, { level, target });
    const advice = items[0] as Advice;
    return asTable(reply, query, `${GAME}-${level}-par`, { ...basis, ...advice }, advice.curve);
  }

  @Endpoint(listPars)
  async pars(
    @Input() { query }: InputOf<typeof listPars>,
    @Who() caller: Caller | null,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof listPars> | string> {
    const answer = await this.analyst.ask(parsQuery, GAME, query, caller, { target: query.target });
    const items = answer.items.map((advice) => parAdvice.parse(advice));
    return asTable(reply, query, `${GAME}-pars`, { ...answer, items }, items);
  }

  @Endpoint(getCommonMoves)
  async moves(
    @Input() { params: { id }, query }: InputOf<typeof getCommonMoves>,
    @Who() caller: Caller | null,
  ): Promise<ResponseOf<typeof getCommonMoves>> {
    const { board, suspects, ...answer } = await this.analyst.ask(pushesQuery, GAME, query, caller, { id });
    return { ...answer, fatalMoves: await this.workers.run(fatalMoves, { board, suspects }) };
  }
}
