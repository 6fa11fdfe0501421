import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';

export const BUSY_TIMEOUT_MS = 10_000;

/** What can be rebuilt from the log need not wait for the disk. */
export function openSqlite(file: string, { durable }: { durable: boolean }): Sqlite.Database {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const sqlite = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    sqlite.pragma('journal_mode = WAL');
    sqlite.pragma(`synchronous = ${durable ? 'FULL' : 'NORMAL'}`);
    // On macOS a plain fsync stops at the drive's cache. A checkpoint that is lost there can damage any file.
    sqlite.pragma(`fullfsync = ${durable ? 'ON' : 'OFF'}`);
    sqlite.pragma('checkpoint_fullfsync = ON');
  } catch (error) {
    sqlite.close();
    throw error;
  }
  return sqlite;
}
