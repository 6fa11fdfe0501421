import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StartupError } from '../errors';
import type { Settings } from '../settings/settings';

const FILLING = 'demo-filling';
const FILLED = 'demo';
const DATABASE_FILE = /^(log|accounts|read-models|snapshots)\.db(-wal|-shm)?$/;

export function isDemoFilled({ data }: Pick<Settings, 'data'>): boolean {
  return existsSync(join(data, FILLED));
}

/** Readies a locked data folder for a demo, and says whether it still has to be filled. */
export function prepareDemoFolder({ data }: Settings): boolean {
  if (isDemoFilled({ data })) return false;
  const databases = readdirSync(data).filter((name) => DATABASE_FILE.test(name));
  if (databases.length > 0 && !existsSync(join(data, FILLING))) {
    throw new StartupError(
      `${data} holds real data, which a demo would show to any visitor. Drop --demo, or choose another --data.`,
    );
  }
  writeFileSync(join(data, FILLING), '', { flush: true });
  for (const name of databases) rmSync(join(data, name));
  return true;
}

export function markDemoFilled({ data }: Settings): void {
  writeFileSync(join(data, FILLED), '', { flush: true });
  keepWhatIsThere({ data });
}

/** Once anything but a demo has used the folder, what it holds may be real and must never be wiped. */
export function keepWhatIsThere({ data }: Pick<Settings, 'data'>): void {
  rmSync(join(data, FILLING), { force: true });
}
