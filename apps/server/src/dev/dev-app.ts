import type { Server } from 'node:http';
import { Module, type INestApplication } from '@nestjs/common';
import { AppModule } from '../app/app.module';
import { createHttpApp } from '../app/http-app';
import { PUBLISHES_ON_SAVE } from '../catalog/catalog.module';
import { Scheduler } from '../play/scheduler';
import { systemClock } from '../runtime/clock';
import { hostGames, type LoadedGame } from '../runtime/games';
import { createLog } from '../runtime/log';
import type { Settings } from '../settings/settings';
import { DevActions, DevController } from './dev.controller';

export interface DevApp {
  readonly nest: INestApplication;
  /** It does not listen: requests are handed to it. */
  readonly server: Server;
  /** Unlike the hosted ones, these throw what their code throws. */
  readonly games: readonly LoadedGame[];
}

@Module({ controllers: [DevController] })
class DevModule {}

/** The app that `serve` runs, with the page's routes. Starting it afresh leaves no cache or thread with the old code. */
export async function startApp(settings: Settings, games: readonly LoadedGame[], actions: DevActions): Promise<DevApp> {
  hostGames(games);
  const log = createLog(settings);
  const providers = [
    { provide: DevActions, useValue: actions },
    { provide: PUBLISHES_ON_SAVE, useValue: true },
  ];
  const imports = [await AppModule.with(settings, systemClock, log)];
  const root = { module: DevModule, global: true, imports, providers, exports: providers };
  const nest = await createHttpApp(root, settings, log);
  try {
    await nest.init();
    await nest.getHttpAdapter().getInstance().ready();
  } catch (error) {
    await nest.close();
    throw error;
  }
  // It may have a long log to read, and only bots and clocks wait for it.
  nest
    .get(Scheduler)
    .start()
    .catch((err: unknown) => log.error({ err }, 'The scheduler did not start'));
  return { nest, server: nest.getHttpServer(), games };
}
