import { Module } from '@nestjs/common';
import { LiveModule } from '../live/live.module';
import { PlayModule } from '../play/play.module';
import { PlayersModule } from '../players/players.module';
import { StaffModule } from '../staff/staff.controller';
import { AchievementsController } from './achievements/achievements.controller';
import { Announcer } from './achievements/announcer';
import { Departure } from './departure';
import { Download } from './download';
import { LeaderboardsController } from './leaderboards/leaderboards.controller';
import { Profiles } from './profiles';
import { ProfilesController } from './profiles.controller';

@Module({
  imports: [PlayersModule, PlayModule, LiveModule, StaffModule],
  controllers: [ProfilesController, LeaderboardsController, AchievementsController],
  providers: [Profiles, Download, Departure, Announcer],
  exports: [Download, Departure],
})
export class ProfilesModule {}
