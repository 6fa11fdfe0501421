import { Controller } from '@nestjs/common';
import { signIn, signOut, signOutEverywhere, signUp } from '#protocol/accounts';
import { createPlayer, getMe, updateMe, type Me, type Session } from '#protocol/players';
import type { InputOf } from '#protocol/route';
import { Endpoint, Input, Who } from '../http/endpoint';
import { Accounts } from './accounts';
import type { Caller } from './caller';
import { Players } from './players';

@Controller()
export class PlayersController {
  constructor(
    private readonly players: Players,
    private readonly accounts: Accounts,
  ) {}

  @Endpoint(createPlayer)
  create(@Input() { body }: InputOf<typeof createPlayer>): Promise<Session> {
    return this.players.create(body);
  }

  @Endpoint(getMe)
  me(@Who() caller: Caller): Promise<Me> {
    return this.players.me(caller);
  }

  @Endpoint(updateMe)
  async update(@Who() caller: Caller, @Input() { body }: InputOf<typeof updateMe>): Promise<Me> {
    await this.accounts.setTimeZone(caller, body.timeZone);
    return this.players.me(caller);
  }

  @Endpoint(signUp)
  async signUp(@Who() caller: Caller, @Input() { body }: InputOf<typeof signUp>): Promise<Me> {
    await this.accounts.signUp(caller, body);
    return this.players.me(caller);
  }

  @Endpoint(signIn)
  signIn(@Input() { body }: InputOf<typeof signIn>): Promise<Session> {
    return this.accounts.signIn(body);
  }

  @Endpoint(signOut)
  async signOut(@Who() caller: Caller): Promise<object> {
    await this.accounts.signOut(caller);
    return {};
  }

  @Endpoint(signOutEverywhere)
  async signOutEverywhere(@Who() caller: Caller): Promise<object> {
    await this.accounts.signOutEverywhere(caller);
    return {};
  }
}
