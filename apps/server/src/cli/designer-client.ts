import { KibitzClient } from '#protocol/client/client';
import { announcedUrl, DataFolderInUse, usesDataFolder } from '../ops/data-folder';
import { randomText } from '../ops/secrets';
import { StartupError } from '../ops/startup-error';
import { designerToken } from '../players/designer-token';
import type { Settings } from '../settings/settings';

/** Acts as the designer, through the server that holds the data folder or else through one of its own. */
export async function withDesignerClient<Value>(
  settings: Settings,
  use: (client: KibitzClient) => Promise<Value>,
): Promise<Value> {
  const { startServer } = await import('../server');
  const { Projections } = await import('../projections/projections');
  const ownToken = randomText(32);
  const role = usesDataFolder(settings) ? 'all' : 'api';
  const logLevel = settings.logLevel === 'info' ? 'error' : settings.logLevel;
  const local = { host: '127.0.0.1', port: 0, demo: false, rateLimits: false, drainSeconds: 0 };

  const own = await startServer(
    { ...settings, ...local, role, logLevel, designerToken: ownToken },
    { schedules: false },
  ).catch((error: unknown) => {
    if (error instanceof DataFolderInUse && announcedUrl(settings)) return null;
    throw error;
  });
  const url = own?.url ?? announcedUrl(settings);
  if (!url) throw new StartupError('The server that held the data folder has just stopped. Try again.');
  const client = new KibitzClient({ url, token: own ? ownToken : designerToken(settings) });
  try {
    const value = await use(client);
    if (role === 'all') await own?.app.get(Projections).caughtUp();
    return value;
  } finally {
    client.close();
    await own?.stop();
  }
}
