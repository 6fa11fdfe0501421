import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 80;
/** An editor that empties a file or moves it away has finished by then. */
const SETTLE_MS = 30;
/** What mends a game that does not load may be a file that nothing has named yet. */
const RETRY_MS = 600;

export interface Watched {
  /** Files, and folders with all that is in them. They need not exist. */
  paths(): readonly string[];
  readonly failedToLoad: boolean;
  reload(): Promise<void>;
}

/** Polls, because that also sees a save by rename, a folder that is replaced, and a volume in a container. */
export async function watchFiles(watched: Watched): Promise<never> {
  const look = (): string => watched.paths().map(stamp).join('\n');
  // A file that a reload has only just found may have changed since it was read, so a longer list is a change too.
  for (let seen = '', reloadedAt = 0; ; await sleep(POLL_MS)) {
    let now = look();
    if (now === seen && !(watched.failedToLoad && performance.now() - reloadedAt > RETRY_MS)) continue;
    do {
      seen = now;
      await sleep(SETTLE_MS);
    } while ((now = look()) !== seen);
    // The next save gets its chance, whatever became of this one.
    await watched.reload().catch(console.error);
    reloadedAt = performance.now();
  }
}

function stamp(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return `${path} ${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    const names = readdirSync(path).filter((name) => !name.startsWith('.'));
    return [path, ...names.map((name) => stamp(join(path, name)))].join('\n');
  } catch {
    return `${path} is missing`;
  }
}
