import { Controller } from '@nestjs/common';
import { movesOf } from '#game/stream';
import {
  getCareer,
  getMatch,
  getMoves,
  sendCareerCommand,
  sendCommand,
  startMatch,
  uploadAttempt,
} from '#protocol/matches';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import { viewerOf, type Asked } from '../players/caller';
import { gameNamed } from '../runtime/games';
import { OfflinePlay } from './offline/offline-play';
import { Play } from './play';
import { PlayerCommands } from './player-commands';
import { Presenter, type ShownMatch } from './presenter';
import { WaitingPlayers } from './waiting-players';

@Controller()
export class PlayController {
  constructor(
    private readonly commands: PlayerCommands,
    private readonly play: Play,
    private readonly offline: OfflinePlay,
    private readonly presenter: Presenter,
    private readonly waiting: WaitingPlayers,
  ) {}

  @Endpoint(startMatch)
  start(@Input() { body, caller }: Asked<typeof startMatch>): Promise<ShownMatch> {
    return this.commands.start(caller, body);
  }

  @Endpoint(uploadAttempt)
  upload(@Input() { body, caller }: Asked<typeof uploadAttempt>): Promise<ShownMatch> {
    return this.offline.upload(caller, body);
  }

  @Endpoint(getMatch)
  async match(@Input() { params, caller }: Asked<typeof getMatch>): Promise<ShownMatch> {
    const { game, match } = await this.play.match(params.id);
    const viewer = viewerOf(caller);
    await this.waiting.polled(game, match, viewer.playerId);
    return this.presenter.match(game, match, viewer);
  }

  @Endpoint(getMoves)
  async moves(@Input() { params, caller }: Asked<typeof getMoves>): Answer<typeof getMoves> {
    const { game, match } = await this.play.match(params.id);
    const viewer = viewerOf(caller);
    this.presenter.admit(game, match, viewer);
    await this.waiting.polled(game, match, viewer.playerId);
    return { items: movesOf(game, match.state, viewer.playerId) };
  }

  @Endpoint(sendCommand)
  send(@Input() { params, body, caller }: Asked<typeof sendCommand>): Answer<typeof sendCommand> {
    return this.commands.send(caller, params.id, body);
  }

  @Endpoint(getCareer)
  career(@Input() { params, caller }: Asked<typeof getCareer>): Promise<object> {
    return this.play.career(gameNamed(params.game), caller.actor);
  }

  @Endpoint(sendCareerCommand)
  sendToCareer(@Input() { params, body, caller }: Asked<typeof sendCareerCommand>): Answer<typeof sendCareerCommand> {
    return this.commands.sendToCareer(caller, params.game, body);
  }
}
