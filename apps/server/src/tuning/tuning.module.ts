import { Module } from '@nestjs/common';
import { AnalyticsModule } from '../analytics/analyst';
import { CatalogModule } from '../catalog/catalog.module';
import { Publisher } from './publisher';
import { RulesHistory } from './rules-history';
import { Tuner } from './tuner';
import { TuningController } from './tuning.controller';

@Module({
  imports: [AnalyticsModule, CatalogModule],
  controllers: [TuningController],
  providers: [Tuner, RulesHistory, Publisher],
  exports: [Publisher],
})
export class TuningModule {}
