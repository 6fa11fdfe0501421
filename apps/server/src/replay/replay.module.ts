import { Module } from '@nestjs/common';
import { PlayModule } from '../play/play.module';
import { Analyses } from './analyses';
import { ReplayController } from './replay.controller';
import { Replays } from './replays';

@Module({
  imports: [PlayModule],
  controllers: [ReplayController],
  providers: [Replays, Analyses],
})
export class ReplayModule {}
