import { Injectable } from '@nestjs/common';
import { SPECTATOR, SYSTEM, type Viewer } from '#engines/core/game';
import { showEvents } from '#engines/core/stream';
import type { getReplay } from '#protocol/matches';
import type { ResponseOf } from '#protocol/route';
import { isoTime, Presenter } from '../play/presenter';
import { EventStore } from '../store/event-store';
import { readMatch, type MatchHistory } from './read-match';

export type ShownReplay = ResponseOf<typeof getReplay>;

export function showSteps({ game, steps }: MatchHistory): ShownReplay['steps'] {
  return steps.map(({ seq, at, actor, events, state }) => ({
    seq,
    at: isoTime(at),
    playerId: actor === SYSTEM.id ? null : actor,
    events: showEvents(game, events, SPECTATOR),
    view: game.view(state, SPECTATOR),
  }));
}

@Injectable()
export class Replays {
  constructor(
    private readonly store: EventStore,
    private readonly presenter: Presenter,
  ) {}

  /** A match's steps, secrets included, if the viewer may see the match. */
  async history(matchId: string, viewer: Viewer): Promise<MatchHistory> {
    const history = await readMatch(this.store, matchId);
    this.presenter.admit(history.game, history.match, viewer);
    return history;
  }

  async replay(matchId: string, viewer: Viewer): Promise<ShownReplay> {
    const history = await this.history(matchId, viewer);
    return { ...(await this.presenter.header(history.game, history.match)), steps: showSteps(history) };
  }
}
