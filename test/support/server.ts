import 'reflect-metadata';
import { startServer } from '../../apps/server/src/app/server';
import type { Clock } from '../../apps/server/src/runtime/clock';
import { readSettings, type Flags } from '../../apps/server/src/settings/read-settings';
import { apiOf, DESIGNER_TOKEN, removeFolder, tempFolder } from './api';

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;

/**
 * The real server in this process, on a free port. Without `data` it gets a folder that `stop` removes.
 * With `demo` the folder starts empty. TEST_LOG=info shows its log.
 */
export async function startTestServer({
  clock,
  schedules,
  ...flags
}: Flags & { clock?: Clock; schedules?: boolean } = {}) {
  const ownFolder = flags.data === undefined ? tempFolder() : null;
  const defaults = {
    port: '0',
    rateLimits: 'off',
    designerToken: DESIGNER_TOKEN,
    logLevel: process.env.TEST_LOG ?? 'error',
  };
  const settings = readSettings({ ...defaults, data: ownFolder ?? undefined, ...flags }, {});
  const server = await startServer(settings, { clock, schedules });
  const api = apiOf(server.url);
  return {
    ...api,
    app: server.app,
    settings,
    async stop() {
      api.closeClients();
      await server.stop();
      if (ownFolder) removeFolder(ownFolder);
    },
  };
}
