import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../settings/settings';
import { StoreUnavailable, type EventStore } from './event-store';
import { SqliteStore } from './sqlite/sqlite-store';

export function logFile({ data }: Pick<Settings, 'data'>): string {
  return join(data, 'log.db');
}

/** False where opening the log would make a new file. */
export function hasLog(settings: Pick<Settings, 'data' | 'storeUrl'>): boolean {
  return settings.storeUrl !== undefined || existsSync(logFile(settings));
}

/** Opens the log that the settings name, making it if it is new. Any thread or process may open its own. */
export async function openStore(settings: Pick<Settings, 'data' | 'storeUrl'>): Promise<EventStore> {
  const { storeUrl } = settings;
  if (!storeUrl) return SqliteStore.open(logFile(settings));
  if (storeUrl.startsWith('postgres')) return (await import('./postgres/postgres-store')).PostgresStore.open(storeUrl);
  return (await import('./kurrent/kurrent-store')).KurrentStore.open(storeUrl);
}

let opening: Promise<EventStore> | undefined;

/** The log for the tasks of a worker thread. It stays open until the thread ends. */
export function threadStore(settings: Settings): Promise<EventStore> {
  opening ??= openStore(settings).catch((cause: unknown) => {
    opening = undefined;
    throw new StoreUnavailable((cause as Error).message, { cause });
  });
  return opening;
}
