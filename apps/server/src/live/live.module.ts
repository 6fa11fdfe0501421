import { Module } from '@nestjs/common';
import { PlayModule } from '../play/play.module';
import { PlayersModule } from '../players/players.module';
import { FrameHandlers } from './frame-handlers';
import { Gateway } from './gateway';
import { Peers } from './peers';
import { Presence } from './presence';
import { PresenceController } from './presence.controller';
import { StartNotices } from './start-notices';
import { Watches } from './watches';

@Module({
  imports: [PlayModule, PlayersModule],
  controllers: [PresenceController],
  providers: [Peers, Watches, Presence, StartNotices, FrameHandlers, Gateway],
  exports: [Peers, Watches],
})
export class LiveModule {}
