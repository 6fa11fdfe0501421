import { Module } from '@nestjs/common';
import { PlayModule } from '../play/play.module';
import { PlayersModule } from '../players/players.module';
import { StaffModule } from '../staff/staff.controller';
import { FrameHandlers } from './frame-handlers';
import { Gateway } from './gateway';
import { MatchNotices } from './match-notices';
import { Peers } from './peers';
import { PlayersOnline } from './players-online';
import { Presence } from './presence';
import { PresenceController } from './presence.controller';
import { Watches } from './watches';

@Module({
  imports: [PlayModule, PlayersModule, StaffModule],
  controllers: [PresenceController],
  providers: [Peers, PlayersOnline, Watches, Presence, MatchNotices, FrameHandlers, Gateway],
  exports: [Peers, Watches],
})
export class LiveModule {}
