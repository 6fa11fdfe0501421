import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

function rootAbove(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : rootAbove(dirname(folder));
}

/** The folder of `package.json`, whether this code runs from source or from `dist`. */
export const PACKAGE_ROOT = rootAbove(__dirname);

export const VERSION = (JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string })
  .version;

/** The built form of a server file, such as `workers/worker`. Worker threads always run built code. */
export function builtFile(path: string): string {
  return join(PACKAGE_ROOT, 'dist/apps/server/src', `${path}.js`);
}
