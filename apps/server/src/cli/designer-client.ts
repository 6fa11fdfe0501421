import { KibitzClient } from '#protocol/client/client';
import { KibitzError } from '#protocol/client/error';
import { StartupError } from '../errors';
import { designerToken } from '../players/designer-token';
import { announcedUrl, DataFolderInUse, usesDataFolder } from '../runtime/data-folder';
import { randomText } from '../runtime/secrets';
import type { Settings } from '../settings/settings';
import { isDemoFilled } from '../simulation/demo-folder';

/** Acts as the designer, through the server that holds the data folder or else through one of its own. */
export async function withDesignerClient<Value>(
  settings: Settings,
  use: (client: KibitzClient) => Promise<Value>,
): Promise<Value> {
  // What is written there before the fill would pass for real data, and the demo would then never start.
  if (settings.demo && !isDemoFilled(settings)) {
    throw new StartupError(`${settings.data} holds no demo yet. Let \`kibitz serve --demo\` fill it first.`);
  }
  const { startServer } = await import('../app/server');
  const { Projections } = await import('../projections/projections');
  const ownToken = randomText(32);
  const role = usesDataFolder(settings) ? 'all' : 'api';
  const logLevel = settings.logLevel === 'info' ? 'error' : settings.logLevel;
  const local = { host: '127.0.0.1', port: 0, metricsPort: undefined, demo: false, rateLimits: false, drainSeconds: 0 };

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
  } catch (error) {
    if (!(error instanceof KibitzError && error.code === 'invalid-token')) throw error;
    throw new StartupError(`The server at ${url} has another designer token. Set KIBITZ_DESIGNER_TOKEN to that one.`);
  } finally {
    client.close();
    await own?.stop();
  }
}
