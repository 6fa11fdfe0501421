import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { TextFile } from '#game/levels';
import { decodeText } from '#protocol/text';
import { demand, StartupError } from '../errors';
import { LIMITS } from '../settings/limits';

/** A file that a user names, as text. */
export function readText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new StartupError(`There is no file or folder at ${path}.`);
  if (stats.size > LIMITS.uploadBytes) {
    throw new StartupError(`${path} is larger than the limit of ${LIMITS.uploadBytes / 2 ** 20} MiB.`);
  }
  return demand(decodeText(readBytes(path), path));
}

/** The JSON files in a folder and below it, by name, without hidden ones. */
export function readJsonFiles(folder: string): TextFile[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(sep, '/'))
    .filter((name) => /\.json$/i.test(name) && !/(^|\/)\./.test(name))
    .sort()
    .map((name) => ({ name, text: readText(join(folder, name)) }));
}

function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new StartupError(`${path} cannot be read: ${(error as Error).message}.`);
  }
}
