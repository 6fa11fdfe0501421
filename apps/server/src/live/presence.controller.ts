import { Controller } from '@nestjs/common';
import { getPresence } from '#protocol/accounts';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import { Play } from '../play/play';
import { Presenter } from '../play/presenter';
import { WaitingPlayers } from '../play/waiting-players';
import { viewerOf, type Asked } from '../players/caller';
import { Presence } from './presence';

@Controller()
export class PresenceController {
  constructor(
    private readonly presence: Presence,
    private readonly play: Play,
    private readonly presenter: Presenter,
    private readonly waiting: WaitingPlayers,
  ) {}

  @Endpoint(getPresence)
  async connected(@Input() { params, caller }: Asked<typeof getPresence>): Answer<typeof getPresence> {
    const { game, match } = await this.play.match(params.id);
    const viewer = viewerOf(caller);
    this.presenter.admit(game, match, viewer);
    await this.waiting.polled(game, match, viewer.playerId);
    return { connected: await this.presence.connected(match.id, game.summary(match.state).players) };
  }
}
