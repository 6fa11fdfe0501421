import { Module } from '@nestjs/common';
import { CatalogModule } from '../catalog/catalog.module';
import { CollapseAnalyticsController } from '../games/collapse/collapse.controller';
import { MatchListController } from '../match-list/match-list.controller';
import { PlayModule } from '../play/play.module';
import { Analyst } from './analyst';
import { AnalyticsController } from './analytics.controller';

/** The routes that read the read models: the match list, and the numbers that lead to it. */
@Module({
  imports: [CatalogModule, PlayModule],
  controllers: [MatchListController, AnalyticsController, CollapseAnalyticsController],
  providers: [Analyst],
  exports: [Analyst],
})
export class AnalyticsModule {}
