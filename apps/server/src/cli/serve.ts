import type { INestApplication } from '@nestjs/common';
import type { Command } from 'commander';
import { limitHeapGrowth } from '../runtime/heap';
import { readSettings, type Flags } from '../settings/read-settings';
import { withDataFlags } from '../terminal/flags';
import { showProgress } from '../terminal/progress';

/** Under Kubernetes' default grace of 30 s, with room for the drain. */
const SHUTDOWN_LIMIT_MS = 15_000;

export function addServe(program: Command): void {
  withDataFlags(program.command('serve'))
    .description('serve the API, the WebSocket and the dashboard on one port')
    .option('--port <number>', 'the port; 0 picks a free one (env: KIBITZ_PORT; default: 3000)')
    .option('--host <address>', 'the address to listen on (env: KIBITZ_HOST; default: 127.0.0.1)')
    .option('--role <role>', 'all, api, projector or relay (env: KIBITZ_ROLE; default: all)')
    .action(serve);
}

async function fillDemo(app: INestApplication): Promise<void> {
  const { Demo } = await import('../simulation/demo');
  const demo = app.get(Demo);
  const bar = showProgress('Filling the demo with simulated play', demo.players, 'players');
  await demo.fill((done) => bar.update(done)).finally(() => bar.stop());
}

async function serve(flags: Flags): Promise<void> {
  const settings = readSettings(flags);
  limitHeapGrowth();
  const { collectDefaultMetrics } = await import('prom-client');
  const { Metrics } = await import('../runtime/metrics');
  const { startServer } = await import('../app/server');
  const { Log } = await import('../runtime/log');
  const { designerToken, signInLink } = await import('../players/designer-token');

  const server = await startServer(settings, { fillDemo });
  const log = server.app.get(Log);
  collectDefaultMetrics({ register: server.app.get(Metrics) });
  process.on('unhandledRejection', (err) => log.error({ err }, 'A failure went unhandled'));

  let stopping = false;
  const stop = (signal: string): void => {
    // Ctrl+C under `npm start` arrives twice: from the terminal, and passed on by npm.
    if (stopping) return;
    stopping = true;
    log.info({ signal }, 'Draining');
    const failed = (err: unknown): void => {
      log.error({ err }, 'The server did not stop cleanly');
      process.exit(1);
    };
    setTimeout(() => failed(new Error('Timed out')), settings.drainSeconds * 1000 + SHUTDOWN_LIMIT_MS);
    server.stop().then(() => process.exit(0), failed);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);

  if (settings.demo)
    console.log(`Sign in as the designer: ${signInLink(settings.publicUrl ?? server.url, designerToken(settings))}`);
  console.log(`Kibitz is listening on ${server.url}`);
}
