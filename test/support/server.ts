import 'reflect-metadata';
import { startServer, type ServerOptions } from '../../apps/server/src/app/server';
import { readConfig } from '../../apps/server/src/loader/config';
import { loadGames } from '../../apps/server/src/loader/load-games';
import { hostGames } from '../../apps/server/src/runtime/games';
import { readSettings, type Flags } from '../../apps/server/src/settings/read-settings';
import { apiOf, DESIGNER_TOKEN, removeFolder, tempFolder } from './api';

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;

/**
 * The real server in this process, on a free port. Without `data` it gets a folder that `stop` removes.
 * With `demo` the folder starts empty. TEST_LOG=info shows its log.
 * The games of `config` are the whole process's, so servers that run at the same time must share them.
 */
export async function startTestServer({
  clock,
  schedules,
  fillDemo,
  config,
  ...flags
}: Flags & ServerOptions & { config?: string } = {}) {
  const ownFolder = flags.data === undefined ? tempFolder() : null;
  const defaults = {
    port: '0',
    rateLimits: 'off',
    designerToken: DESIGNER_TOKEN,
    logLevel: process.env.TEST_LOG ?? 'error',
  };
  const settings = readSettings({ ...defaults, data: ownFolder ?? undefined, ...flags }, {});
  hostGames(await loadGames(config === undefined ? null : readConfig(config)));
  const server = await startServer(settings, { clock, schedules, fillDemo });
  const api = apiOf(server.url);
  return {
    ...api,
    app: server.app,
    settings,
    async stop() {
      api.closeClients();
      await server.stop();
      if (config) hostGames(await loadGames(null));
      if (ownFolder) removeFolder(ownFolder);
    },
  };
}
