import { Module, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '../settings/settings';
import { Accounts } from './accounts';
import { AccountsDatabase, openAccounts } from './accounts-database';
import { Eraser } from './eraser';
import { Pairing } from './pairing';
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
  ],
  exports: [AccountsDatabase, Tokens, Players, Accounts],
})
export class PlayersModule implements OnApplicationShutdown {
  constructor(private readonly accounts: AccountsDatabase) {}

  onApplicationShutdown(): Promise<void> {
    return this.accounts.db.destroy();
  }
}
