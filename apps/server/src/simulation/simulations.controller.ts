import { Controller } from '@nestjs/common';
import type { InputOf } from '#protocol/route';
import { getSimulation, startSimulation, type SimulationRun } from '#protocol/simulations';
import { Endpoint, Input } from '../http/endpoint';
import { Simulations } from './simulations';

@Controller()
export class SimulationsController {
  constructor(private readonly simulations: Simulations) {}

  @Endpoint(startSimulation)
  start(@Input() { body }: InputOf<typeof startSimulation>): Promise<SimulationRun> {
    return this.simulations.start(body);
  }

  @Endpoint(getSimulation)
  progress(@Input() { params }: InputOf<typeof getSimulation>): Promise<SimulationRun> {
    return this.simulations.progress(params.id);
  }
}
