import { Controller } from '@nestjs/common';
import { resetPassword, signIn, signInExternally, signOut, signOutEverywhere, signUp } from '#protocol/accounts';
import { createPlayer, getMe, updateMe, type Me, type Session } from '#protocol/players';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import { Accounts } from './accounts';
import type { Asked } from './caller';
import { ExternalSignIn } from './external-sign-in';
import { PasswordResets } from './password-resets';
import { Players } from './players';

@Controller()
export class PlayersController {
  constructor(
    private readonly players: Players,
    private readonly accounts: Accounts,
    private readonly external: ExternalSignIn,
    private readonly resets: PasswordResets,
  ) {}

  @Endpoint(createPlayer)
  create(@Input() { body }: Asked<typeof createPlayer>): Promise<Session> {
    return this.players.create(body);
  }

  @Endpoint(getMe)
  me(@Input() { caller }: Asked<typeof getMe>): Promise<Me> {
    return this.players.me(caller);
  }

  @Endpoint(updateMe)
  async update(@Input() { body, caller }: Asked<typeof updateMe>): Promise<Me> {
    await this.accounts.setTimeZone(caller, body.timeZone);
    return this.players.me(caller);
  }

  @Endpoint(signUp)
  async signUp(@Input() { body, caller }: Asked<typeof signUp>): Promise<Me> {
    await this.accounts.signUp(caller, body);
    return this.players.me(caller);
  }

  @Endpoint(signIn)
  signIn(@Input() { body }: Asked<typeof signIn>): Promise<Session> {
    return this.accounts.signIn(body);
  }

  @Endpoint(signInExternally)
  signInExternally(@Input() { body, caller }: Asked<typeof signInExternally>): Answer<typeof signInExternally> {
    return this.external.signIn(body, caller);
  }

  @Endpoint(resetPassword)
  reset(@Input() { body }: Asked<typeof resetPassword>): Promise<Session> {
    return this.resets.redeem(body.token, body.password);
  }

  @Endpoint(signOut)
  async signOut(@Input() { caller }: Asked<typeof signOut>): Promise<object> {
    await this.accounts.signOut(caller);
    return {};
  }

  @Endpoint(signOutEverywhere)
  async signOutEverywhere(@Input() { caller }: Asked<typeof signOutEverywhere>): Promise<object> {
    await this.accounts.signOutEverywhere(caller);
    return {};
  }
}
