import { Module } from '@nestjs/common';
import { AnalyticsModule } from '../analytics/analytics.module';
import { CatalogModule } from '../catalog/catalog.module';
import { Forecaster } from '../catalog/forecaster';
import { RulesHistory } from './rules-history';
import { Tuner } from './tuner';
import { TuningController } from './tuning.controller';

@Module({
  imports: [AnalyticsModule, CatalogModule],
  controllers: [TuningController],
  providers: [Tuner, RulesHistory, { provide: Forecaster, useExisting: Tuner }],
})
export class TuningModule {}
