import { join } from 'node:path';
import type { Settings } from '../settings/settings';
import type { EventStore } from './event-store';
import { SqliteStore } from './sqlite-store';

export function logFile({ data }: Pick<Settings, 'data'>): string {
  return join(data, 'log.db');
}

/** Opens the log that the settings name, making it if it is new. Any thread or process may open its own. */
export async function openStore(settings: Pick<Settings, 'data' | 'storeUrl'>): Promise<EventStore> {
  const { storeUrl } = settings;
  if (!storeUrl) return SqliteStore.open(logFile(settings));
  if (storeUrl.startsWith('postgres')) return (await import('./postgres/postgres-store')).PostgresStore.open(storeUrl);
  return (await import('./kurrent/kurrent-store')).KurrentStore.open(storeUrl);
}
