import { Module } from '@nestjs/common';
import { AnalyticsModule } from '../analytics/analyst';
import { CatalogModule } from '../catalog/catalog.module';
import { PlayModule } from '../play/play.module';
import { TuningModule } from '../tuning/tuning.module';
import { Demo } from './demo';
import { DemoTuning } from './demo-tuning';
import { Simulations } from './simulations';
import { SimulationsController } from './simulations.controller';

@Module({
  imports: [PlayModule, CatalogModule, AnalyticsModule, TuningModule],
  controllers: [SimulationsController],
  providers: [Simulations, Demo, DemoTuning],
})
export class SimulationModule {}
