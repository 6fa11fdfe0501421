import { Module } from '@nestjs/common';
import { AnalyticsModule } from '../../analytics/analytics.module';
import { CatalogModule } from '../../catalog/catalog.module';
import { ReplayModule } from '../../replay/replay.module';
import { WordComparisons } from './word-comparisons';
import { WordsController } from './words.controller';

@Module({
  imports: [AnalyticsModule, CatalogModule, ReplayModule],
  controllers: [WordsController],
  providers: [WordComparisons],
})
export class WordPlayAnalyticsModule {}
