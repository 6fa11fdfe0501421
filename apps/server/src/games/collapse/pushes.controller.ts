import { Controller } from '@nestjs/common';
import { getCommonMoves } from '#protocol/games/collapse';
import { Analyst } from '../../analytics/analyst';
import { departureOf } from '../../http/departure';
import { Endpoint, Input, type Answer } from '../../http/endpoint';
import type { Asked } from '../../players/caller';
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
  async moves(@Input() asked: Asked<typeof getCommonMoves>): Answer<typeof getCommonMoves> {
    const { board, suspects, ...answer } = await this.analyst.ask(pushesQuery, 'collapse', asked, asked.params);
    return {
      ...answer,
      fatalMoves: await this.workers.run(fatalMoves, { board, suspects }, departureOf(asked.reply.raw)),
    };
  }
}
