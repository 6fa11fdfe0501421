import { Module } from '@nestjs/common';
import { CatalogModule } from '../catalog/catalog.module';
import { PlayersModule } from '../players/players.module';
import { CommandLoop } from './command-loop';
import { DueWork } from './due-work';
import { OfflinePlay } from './offline/offline-play';
import { Play } from './play';
import { PlayController } from './play.controller';
import { PlayerCommands } from './player-commands';
import { Presenter } from './presenter';
import { QuickMatch } from './quick-match';
import { Scheduler } from './scheduler';
import { Snapshots } from './snapshots';
import { Streams } from './streams';
import { Uptime } from './uptime';
import { WaitingPlayers } from './waiting-players';
import { WaitingTables } from './waiting-tables';

@Module({
  imports: [CatalogModule, PlayersModule],
  controllers: [PlayController],
  providers: [
    Snapshots,
    Streams,
    CommandLoop,
    Play,
    WaitingPlayers,
    WaitingTables,
    QuickMatch,
    Presenter,
    PlayerCommands,
    OfflinePlay,
    Uptime,
    DueWork,
    Scheduler,
  ],
  exports: [WaitingPlayers, Play, PlayerCommands, Presenter, Snapshots, Streams],
})
export class PlayModule {}
