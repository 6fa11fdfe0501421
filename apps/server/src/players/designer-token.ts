import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StartupError } from '../errors';
import { usesDataFolder } from '../runtime/data-folder';
import { randomText } from '../runtime/secrets';
import type { Settings } from '../settings/settings';

/** The configured token, or else the data folder's, which is made when first asked for. */
export function designerToken(settings: Settings): string {
  if (settings.designerToken) return settings.designerToken;
  if (!usesDataFolder(settings))
    throw new StartupError('Bad setting KIBITZ_DESIGNER_TOKEN: a cluster must be given one.');
  const file = join(settings.data, 'designer-token');
  if (!existsSync(file)) create(file, settings.data);
  const token = readFileSync(file, 'utf8').trim();
  if (token === '') throw new StartupError(`${file} is empty. Delete it, and a new designer token will be made.`);
  return token;
}

/** Linking a finished file keeps a crash from leaving half a token, and a race from making two. */
function create(file: string, folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, `${randomText(32)}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}

/** The token goes in the fragment, which browsers send to no server. */
export function signInLink(url: string, token: string): string {
  // An address that means every interface is not one that a browser can open.
  const reachable = url.replace('//0.0.0.0:', '//127.0.0.1:').replace('//[::]:', '//[::1]:');
  return `${reachable}/signin/#token=${encodeURIComponent(token)}`;
}
