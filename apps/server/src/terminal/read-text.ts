import { readFileSync, statSync } from 'node:fs';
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

function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new StartupError(`${path} cannot be read: ${(error as Error).message}.`);
  }
}
