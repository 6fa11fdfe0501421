import { Module, type DynamicModule } from '@nestjs/common';
import { Registry } from 'prom-client';
import { Clock } from '../runtime/clock';
import { createLog, Log } from '../runtime/log';
import { Settings } from '../settings/settings';
import { botTasks } from '../threads/bots';
import { computations } from '../threads/compute';
import { queries } from '../threads/queries';
import { Workers } from '../workers/workers';

/** What every other module may inject. */
@Module({})
export class CoreModule {
  static with(settings: Settings, clock: Clock, log: Log = createLog(settings)): DynamicModule {
    return {
      module: CoreModule,
      global: true,
      providers: [
        { provide: Settings, useValue: settings },
        { provide: Clock, useValue: clock },
        { provide: Log, useValue: log },
        { provide: Registry, useValue: new Registry() },
        { provide: Workers, useValue: new Workers(settings, { bots: botTasks, queries, compute: computations }) },
      ],
      exports: [Settings, Clock, Log, Registry, Workers],
    };
  }
}
