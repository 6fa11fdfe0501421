import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { DEV_PAGE } from '#protocol/dev';
import { CONFIG_FILE } from '../loader/config';
import { readSettings, variableOf, type Flags } from '../settings/read-settings';

/** The other variables say where real data is and who may reach it, so they are not read. */
const FROM_ENVIRONMENT = ['port', 'logLevel', 'origins', 'designerToken'].map(variableOf);

export function addDev(program: Command): void {
  program
    .command('dev')
    .description('serve on data of its own, show every seat side by side, and reload the games when a file is saved')
    .option('--port <number>', 'the port; 0 picks a free one (env: KIBITZ_PORT; default: 3000)')
    .option('--data <dir>', 'a folder that only `kibitz dev` uses (default: kibitz-dev, beside the configuration)')
    .action((_, command: Command) => dev(command.optsWithGlobals()));
}

async function dev({ port, data, config }: Flags & { config?: string }): Promise<void> {
  const given = config?.trim() || undefined;
  const env = Object.fromEntries(FROM_ENVIRONMENT.map((name) => [name, process.env[name]]));
  const settings = readSettings(
    { port, data: data || join(dirname(resolve(given ?? CONFIG_FILE)), 'kibitz-dev'), rateLimits: 'off' },
    { ...env, KIBITZ_LOG_LEVEL: env.KIBITZ_LOG_LEVEL ?? 'error' },
  );
  const { startDevServer } = await import('../dev/dev-server');
  const { designerToken, signInLink } = await import('../players/designer-token');

  const server = await startDevServer(settings, given, console.log);
  // A promise that a game leaves behind must not end the session.
  process.on('unhandledRejection', (error) => console.error(error));
  console.log(`Play every seat: ${server.url}${DEV_PAGE}`);
  console.log(`Sign in as the designer: ${signInLink(server.url, designerToken(settings))}`);
  console.log(`Kibitz is listening on ${server.url}`);
}
