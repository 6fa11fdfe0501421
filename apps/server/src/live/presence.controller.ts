import { Controller } from '@nestjs/common';
import { getPresence } from '#protocol/accounts';
import type { InputOf, ResponseOf } from '#protocol/route';
import { Endpoint, Input, Who } from '../http/endpoint';
import { Play } from '../play/play';
import { Presenter } from '../play/presenter';
import { WaitingPlayers } from '../play/waiting-players';
import { viewerOf, type Caller } from '../players/caller';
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
  async connected(
    @Who() caller: Caller | null,
    @Input() { params }: InputOf<typeof getPresence>,
  ): Promise<ResponseOf<typeof getPresence>> {
    const { game, match } = await this.play.match(params.id);
    const viewer = viewerOf(caller);
    this.presenter.admit(game, match, viewer);
    await this.waiting.polled(game, match, viewer.playerId);
    return { connected: await this.presence.connected(match.id, game.summary(match.state).players) };
  }
}
