import { Module, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '../settings/settings';
import { Accounts } from './accounts';
import { AccountsDatabase, openAccounts } from './accounts-database';
import { Eraser } from './eraser';
import { ExternalSignIn } from './external-sign-in';
import { IdentityProvider } from './identity-provider';
import { Pairing } from './pairing';
import { PasswordResets } from './password-resets';
import { Players } from './players';
import { PlayersController } from './players.controller';
import { Tokens } from './tokens';

@Module({
  controllers: [PlayersController],
  providers: [
    { provide: AccountsDatabase, useFactory: openAccounts, inject: [Settings] },
    Tokens,
    Pairing,
    Eraser,
    Players,
    Accounts,
    IdentityProvider,
    ExternalSignIn,
    PasswordResets,
  ],
  exports: [AccountsDatabase, Tokens, Pairing, Players, Accounts, PasswordResets],
})
export class PlayersModule implements OnApplicationShutdown {
  constructor(private readonly accounts: AccountsDatabase) {}

  onApplicationShutdown(): Promise<void> {
    return this.accounts.db.destroy();
  }
}
