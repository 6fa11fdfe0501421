import { Controller } from '@nestjs/common';
import * as routes from '#protocol/support';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import type { Asked } from '../players/caller';
import { Players } from '../players/players';
import { Bans } from './bans';
import { Rankings } from './rankings';

/** Keeps play fair. A reason is stored by the audit trail, as each route declares. */
@Controller()
export class ModerationController {
  constructor(
    private readonly players: Players,
    private readonly bans: Bans,
    private readonly rankings: Rankings,
  ) {}

  @Endpoint(routes.banPlayer)
  async ban(@Input() { params, body }: Asked<typeof routes.banPlayer>): Answer<typeof routes.banPlayer> {
    return { ban: await this.bans.impose(params.id, body.reason, body.until ? Date.parse(body.until) : null) };
  }

  @Endpoint(routes.unbanPlayer)
  unban(@Input() { params }: Asked<typeof routes.unbanPlayer>): Promise<object> {
    return this.toPlayer(params.id, (id) => this.bans.lift(id));
  }

  @Endpoint(routes.hidePlayer)
  hide(@Input() { params }: Asked<typeof routes.hidePlayer>): Promise<object> {
    return this.toPlayer(params.id, (id) => this.rankings.hide(id));
  }

  @Endpoint(routes.unhidePlayer)
  unhide(@Input() { params }: Asked<typeof routes.unhidePlayer>): Promise<object> {
    return this.toPlayer(params.id, (id) => this.rankings.unhide(id));
  }

  @Endpoint(routes.voidMatch)
  void(@Input() { params, body }: Asked<typeof routes.voidMatch>): Promise<object> {
    return this.toPlayer(params.id, (id) => this.rankings.void(id, body.matchId));
  }

  @Endpoint(routes.restoreMatch)
  restore(@Input() { params }: Asked<typeof routes.restoreMatch>): Promise<object> {
    return this.toPlayer(params.id, (id) => this.rankings.restore(id, params.matchId));
  }

  private async toPlayer(id: string, act: (id: string) => Promise<void>): Promise<object> {
    await this.players.existing(id);
    await act(id);
    return {};
  }
}
