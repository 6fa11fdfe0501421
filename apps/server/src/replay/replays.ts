import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Viewer } from '#game/game';
import { Presenter } from '../play/presenter';
import { readMatch } from '../play/read-match';
import { KeyedQueue } from '../runtime/queue';
import { EventStore } from '../store/event-store';
import { showSteps, type ShownReplay } from './show-steps';

@Injectable()
export class Replays {
  private readonly gate = new KeyedQueue();

  constructor(
    private readonly store: EventStore,
    private readonly presenter: Presenter,
  ) {}

  async replay(matchId: string, viewer: Viewer): Promise<ShownReplay> {
    // One fold starts in each turn of the event loop, so that moves get in between those of a burst.
    await this.gate.run('fold', () => nextTurn());
    const history = await readMatch(this.store, matchId);
    const { game, match } = history;
    this.presenter.admit(game, match, viewer);
    return { ...(await this.presenter.header(game, match)), steps: showSteps(history) };
  }
}
