import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Controller, Module } from '@nestjs/common';
import { getAnalysis, getReplay } from '#protocol/matches';
import { departureOf } from '../http/departure';
import { Endpoint, Input } from '../http/endpoint';
import { gzippedJsonBody, longJsonBody } from '../http/json';
import { PlayModule } from '../play/play.module';
import { Presenter } from '../play/presenter';
import { readMatch } from '../play/read-match';
import { viewerOf, type Asked } from '../players/caller';
import { KeyedQueue } from '../runtime/queue';
import { EventStore } from '../store/event-store';
import { Analyses } from './analyses';
import { showSteps } from './show-steps';

@Controller()
export class ReplayController {
  private readonly gate = new KeyedQueue();

  constructor(
    private readonly store: EventStore,
    private readonly presenter: Presenter,
    private readonly analyses: Analyses,
  ) {}

  @Endpoint(getReplay)
  async replay(@Input() { params, query, caller, reply }: Asked<typeof getReplay>): Promise<string | Readable> {
    // One fold starts in each turn of the event loop, so that moves get in between those of a burst.
    await this.gate.run('fold', () => nextTurn());
    const history = await readMatch(this.store, params.id);
    const { game, match } = history;
    const viewer = viewerOf(caller);
    this.presenter.admit(game, match, viewer);
    const steps = showSteps(history, query.as === 'spectator' ? null : viewer.playerId);
    return longJsonBody(reply, await this.presenter.header(game, match), 'steps', steps);
  }

  @Endpoint(getAnalysis)
  async analysis(@Input() { params, caller, reply }: Asked<typeof getAnalysis>): Promise<Buffer> {
    return gzippedJsonBody(reply, await this.analyses.of(params.id, viewerOf(caller), departureOf(reply.raw)));
  }
}

@Module({ imports: [PlayModule], controllers: [ReplayController], providers: [Analyses] })
export class ReplayModule {}
