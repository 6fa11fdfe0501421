import { Controller, Module } from '@nestjs/common';
import { getSimulation, startSimulation, type SimulationRun } from '#protocol/simulations';
import { AnalyticsModule } from '../analytics/analyst';
import { CatalogModule } from '../catalog/catalog.module';
import { ExperimentsModule } from '../experiments/experiments.controller';
import { Endpoint, Input } from '../http/endpoint';
import { PlayModule } from '../play/play.module';
import type { Asked } from '../players/caller';
import { TuningModule } from '../tuning/tuning.controller';
import { Demo } from './demo';
import { Simulations } from './simulations';

@Controller()
export class SimulationsController {
  constructor(private readonly simulations: Simulations) {}

  @Endpoint(startSimulation)
  start(@Input() { body }: Asked<typeof startSimulation>): Promise<SimulationRun> {
    return this.simulations.start(body);
  }

  @Endpoint(getSimulation)
  progress(@Input() { params }: Asked<typeof getSimulation>): Promise<SimulationRun> {
    return this.simulations.progress(params.id);
  }
}

@Module({
  imports: [PlayModule, CatalogModule, AnalyticsModule, TuningModule, ExperimentsModule],
  controllers: [SimulationsController],
  providers: [Simulations, Demo],
})
export class SimulationModule {}
