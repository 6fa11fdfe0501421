import { Module, type DynamicModule, type OnApplicationShutdown } from '@nestjs/common';
import { Projections } from '../projections/projections';
import { Chores } from '../runtime/chores';
import { Clock } from '../runtime/clock';
import { Log } from '../runtime/log';
import { Metrics } from '../runtime/metrics';
import { Settings } from '../settings/settings';
import { EventStore } from '../store/event-store';
import { LogFollower } from '../store/log-follower';
import { openStore } from '../store/open-store';
import { analytics } from '../threads/analytics';
import { botTasks } from '../threads/bots';
import { computations } from '../threads/compute';
import { editorTasks } from '../threads/editor';
import { ingestTasks } from '../threads/ingest';
import { queries } from '../threads/queries';
import { Workers } from '../workers/workers';

/** What every other module may inject. */
@Module({})
export class CoreModule implements OnApplicationShutdown {
  constructor(private readonly store: EventStore) {}

  static with(settings: Settings, clock: Clock, log: Log): DynamicModule {
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Clock, useValue: clock },
      { provide: Log, useValue: log },
      {
        provide: Workers,
        useValue: new Workers(settings, {
          bots: botTasks,
          queries,
          analytics,
          compute: computations,
          editor: editorTasks,
          ingest: ingestTasks,
        }),
      },
      { provide: EventStore, useFactory: () => openStore(settings) },
      { provide: Metrics, useValue: new Metrics() },
      Chores,
      LogFollower,
      Projections,
    ];
    return { module: CoreModule, global: true, providers, exports: providers };
  }

  /** Nest calls it after the hooks of every provider, so the log is the last to close. */
  onApplicationShutdown(): Promise<void> {
    return this.store.close();
  }
}
