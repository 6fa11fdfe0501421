import { Controller } from '@nestjs/common';
import { getCareer, getMatch, sendCareerCommand, sendCommand, startMatch } from '#protocol/matches';
import type { InputOf, ResponseOf } from '#protocol/route';
import { Endpoint, Input, Who } from '../http/endpoint';
import { viewerOf, type Caller } from '../players/caller';
import { gameNamed } from '../runtime/games';
import { Play } from './play';
import { PlayerCommands } from './player-commands';
import { Presenter, type ShownMatch } from './presenter';
import { WaitingPlayers } from './waiting-players';

@Controller()
export class PlayController {
  constructor(
    private readonly commands: PlayerCommands,
    private readonly play: Play,
    private readonly presenter: Presenter,
    private readonly waiting: WaitingPlayers,
  ) {}

  @Endpoint(startMatch)
  start(@Who() caller: Caller, @Input() { body }: InputOf<typeof startMatch>): Promise<ShownMatch> {
    return this.commands.start(caller, body);
  }

  @Endpoint(getMatch)
  async match(@Who() caller: Caller | null, @Input() { params }: InputOf<typeof getMatch>): Promise<ShownMatch> {
    const { game, match } = await this.play.match(params.id);
    const viewer = viewerOf(caller);
    await this.waiting.polled(game, match, viewer.playerId);
    return this.presenter.match(game, match, viewer);
  }

  @Endpoint(sendCommand)
  send(
    @Who() caller: Caller,
    @Input() { params, body }: InputOf<typeof sendCommand>,
  ): Promise<ResponseOf<typeof sendCommand>> {
    return this.commands.send(caller, params.id, body);
  }

  @Endpoint(getCareer)
  career(@Who() caller: Caller, @Input() { params }: InputOf<typeof getCareer>): Promise<object> {
    return this.play.career(gameNamed(params.game), caller.actor);
  }

  @Endpoint(sendCareerCommand)
  sendToCareer(
    @Who() caller: Caller,
    @Input() { params, body }: InputOf<typeof sendCareerCommand>,
  ): Promise<ResponseOf<typeof sendCareerCommand>> {
    return this.commands.sendToCareer(caller, params.game, body);
  }
}
