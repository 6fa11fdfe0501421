import { createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplication } from '@nestjs/common';
import { refuseUnfinishedImport } from '../backup/import-mark';
import { refuseMismatch } from '../backup/mismatch';
import { StartupError } from '../errors';
import { Scheduler } from '../play/scheduler';
import { designerToken } from '../players/designer-token';
import { systemClock, type Clock } from '../runtime/clock';
import { lockDataFolder, urlOf, usesDataFolder } from '../runtime/data-folder';
import { onGameFault } from '../runtime/game-faults';
import { createLog } from '../runtime/log';
import { Metrics } from '../runtime/metrics';
import { servesPlayers, type Settings } from '../settings/settings';
import { keepWhatIsThere, markDemoFilled, prepareDemoFolder } from '../simulation/demo-folder';
import { Timetable } from '../tuning/timetable';
import { Webhooks } from '../webhooks/webhooks';
import { AppModule } from './app.module';
import { HealthController } from './health.controller';
import { createHttpApp } from './http-app';
import { serveMetrics } from './metrics-port';

export interface Server {
  readonly url: string;
  readonly app: INestApplication;
  /** Fails readiness, drains, and closes everything. */
  stop(): Promise<void>;
}

export interface ServerOptions {
  readonly clock?: Clock;
  /** False for a server that a command starts for itself: no player can reach it, so no deadline may fall. */
  readonly schedules?: boolean;
  /** Fills a new demo folder, before the server listens. */
  readonly fillDemo?: (app: INestApplication) => Promise<void>;
}

export async function startServer(
  settings: Settings,
  { clock = systemClock, schedules = true, fillDemo }: ServerOptions = {},
): Promise<Server> {
  const log = createLog(settings);
  // A cluster that lacks its token should say so before it connects to anything.
  if (servesPlayers(settings) && !usesDataFolder(settings)) designerToken(settings);
  const lock = lockDataFolder(settings);
  const stopLogging = onGameFault((fault) => log.error(fault, "A game's code threw"));
  let app: INestApplication | undefined;
  let stopMetrics: (() => void) | undefined;
  const close = async (): Promise<void> => {
    stopMetrics?.();
    stopLogging();
    await app?.close();
    lock.release();
  };

  try {
    await tryPort(settings);
    const needsFill = settings.demo && prepareDemoFolder(settings);
    if (!settings.demo) keepWhatIsThere(settings);
    if (servesPlayers(settings)) {
      await refuseMismatch(settings);
      await refuseUnfinishedImport(settings);
    }
    app = await createHttpApp(await AppModule.with(settings, clock, log), settings, log);
    stopMetrics = await serveMetrics(app.get(Metrics), settings, log);
    await app.init();
    if (needsFill) {
      await fillDemo?.(app);
      markDemoFilled(settings);
    }
    if (schedules && servesPlayers(settings)) await app.get(Webhooks).start();
    await app.listen(settings.port, settings.host).catch((error: NodeJS.ErrnoException) => {
      throw cannotListen(settings, error);
    });
    if (schedules && servesPlayers(settings)) {
      app.get(Timetable).start();
      await app.get(Scheduler).start();
    }
  } catch (error) {
    await close().catch(() => lock.release());
    throw error;
  }

  const { port } = (app.getHttpServer() as { address(): AddressInfo }).address();
  const url = urlOf(settings.host, port);
  if (schedules) lock.announce(url);
  const health = app.get(HealthController);
  return {
    url,
    app,
    async stop() {
      health.draining = true;
      await sleep(settings.drainSeconds * 1000);
      await close();
    },
  };
}

/** Finds a busy port at once, and not after a demo has been filled. */
function tryPort(settings: Settings): Promise<void> {
  return new Promise((resolve, reject) => {
    const probe = createServer((socket) => socket.destroy());
    probe.once('error', (error) => reject(cannotListen(settings, error)));
    probe.listen(settings.port, settings.host, () => probe.close(() => resolve()));
  });
}

export function cannotListen({ host, port }: Settings, { code, message }: NodeJS.ErrnoException): StartupError {
  if (code === 'EADDRINUSE') {
    return new StartupError(`Port ${port} on ${host} is already in use. Choose another with --port or KIBITZ_PORT.`);
  }
  return new StartupError(
    `Cannot listen on ${host}:${port}; check --host and --port (KIBITZ_HOST, KIBITZ_PORT): ${message}.`,
  );
}
