import { Controller, Header } from '@nestjs/common';
import { getAnalysis, getReplay } from '#protocol/matches';
import type { InputOf } from '#protocol/route';
import { viewerOf, type Caller } from '../http/caller';
import { Endpoint, Input, Who } from '../http/endpoint';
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
  @Header('content-type', 'application/json; charset=utf-8')
  async analysis(@Who() caller: Caller | null, @Input() { params }: InputOf<typeof getAnalysis>): Promise<string> {
    const viewer = viewerOf(caller);
    return this.analyses.of(await this.replays.history(params.id, viewer), viewer);
  }
}
