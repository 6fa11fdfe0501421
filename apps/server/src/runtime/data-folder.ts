import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { StartupError } from '../errors';
import type { Settings } from '../settings/settings';

export class DataFolderInUse extends StartupError {}

export interface FolderLock {
  /** Tells other commands where the server that holds the folder listens. */
  announce(url: string): void;
  release(): void;
}

const NO_LOCK: FolderLock = { announce: () => undefined, release: () => undefined };

/** A cluster keeps nothing on the local disk. */
export function usesDataFolder({ storeUrl, databaseUrl }: Settings): boolean {
  return !(storeUrl && databaseUrl);
}

export function urlOf(host: string, port: number): string {
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

function lockFile({ data }: Settings): string {
  return join(data, 'lock');
}

function addressFile({ data }: Settings): string {
  return join(data, 'server-url');
}

/** Where the server that holds the data folder listens. After a crash the address may be stale. */
export function announcedUrl(settings: Settings): string | null {
  return existsSync(addressFile(settings)) ? readFileSync(addressFile(settings), 'utf8').trim() : null;
}

/** Where a running server holds the data folder; null when none does. */
export function servedUrl(settings: Settings): string | null {
  const url = usesDataFolder(settings) ? announcedUrl(settings) : null;
  return url !== null && isLocked(settings) ? url : null;
}

function isLocked(settings: Settings): boolean {
  if (!existsSync(lockFile(settings))) return false;
  const lock = new Sqlite(lockFile(settings), { readonly: true, timeout: 0 });
  try {
    lock.pragma('schema_version');
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'SQLITE_BUSY';
  } finally {
    lock.close();
  }
}

/** SQLite's file lock is the operating system's, so it ends with the process however that ends. */
export function lockDataFolder(settings: Settings): FolderLock {
  if (!usesDataFolder(settings)) return NO_LOCK;
  let lock: Sqlite.Database | undefined;
  try {
    mkdirSync(settings.data, { recursive: true, mode: 0o700 });
    lock = new Sqlite(lockFile(settings), { timeout: 0 });
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock?.close();
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'SQLITE_BUSY') {
      throw new StartupError(`The data folder ${settings.data} (--data or KIBITZ_DATA) cannot be used: ${message}.`);
    }
    const url = announcedUrl(settings);
    const holder = url ? `the Kibitz server at ${url}` : 'another Kibitz process';
    throw new DataFolderInUse(
      `The data folder ${settings.data} is in use by ${holder}. Stop it, or choose another --data.`,
    );
  }
  const forgetAddress = (): void => rmSync(addressFile(settings), { force: true });
  forgetAddress();
  return {
    announce: (url) => writeFileSync(addressFile(settings), `${url}\n`),
    release() {
      forgetAddress();
      lock.close();
    },
  };
}
