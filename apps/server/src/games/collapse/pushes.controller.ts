import { Controller } from '@nestjs/common';
import { getCommonMoves } from '#protocol/games/collapse';
import type { InputOf, ResponseOf } from '#protocol/route';
import { Analyst } from '../../analytics/analyst';
import { Endpoint, Input, Who } from '../../http/endpoint';
import type { Caller } from '../../players/caller';
import { Workers } from '../../workers/workers';
import { fatalMoves } from './fatal-moves';
import { pushesQuery } from './pushes';

@Controller()
export class PushesController {
  constructor(
    private readonly analyst: Analyst,
    private readonly workers: Workers,
  ) {}

  @Endpoint(getCommonMoves)
  async moves(
    @Input() { params: { id }, query }: InputOf<typeof getCommonMoves>,
    @Who() caller: Caller | null,
  ): Promise<ResponseOf<typeof getCommonMoves>> {
    const { board, suspects, ...answer } = await this.analyst.ask(pushesQuery, 'collapse', query, caller, { id });
    return { ...answer, fatalMoves: await this.workers.run(fatalMoves, { board, suspects }) };
  }
}
