import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { getAnalysis, getReplay } from '#protocol/matches';
import type { InputOf } from '#protocol/route';
import { Endpoint, Input, Who } from '../http/endpoint';
import { gzippedJsonBody } from '../http/gzip';
import { viewerOf, type Caller } from '../players/caller';
import { Analyses } from './analyses';
import { Replays } from './replays';
import type { ShownReplay } from './show-steps';

@Controller()
export class ReplayController {
  constructor(
    private readonly replays: Replays,
    private readonly analyses: Analyses,
  ) {}

  @Endpoint(getReplay)
  replay(@Who() caller: Caller | null, @Input() { params }: InputOf<typeof getReplay>): Promise<ShownReplay> {
    return this.replays.replay(params.id, viewerOf(caller));
  }

  @Endpoint(getAnalysis)
  async analysis(
    @Who() caller: Caller | null,
    @Input() { params }: InputOf<typeof getAnalysis>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Buffer> {
    return gzippedJsonBody(reply, await this.analyses.of(params.id, viewerOf(caller)));
  }
}
