import { readdirSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { GAMES } from '#engines/registry';
import { parseJsonFile } from '#game/json-file';
import type { TextFile } from '#game/levels';
import { demand, StartupError } from '../errors';
import { readText } from '../terminal/read-text';

function filesAt(path: string): TextFile[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    return [{ name: basename(path), text: readText(path) }];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(sep, '/'))
    .filter((name) => /\.json$/i.test(name) && !/(^|\/)\./.test(name));
  if (names.length === 0) throw new StartupError(`${path} holds no .json file.`);
  return names.sort().map((name) => ({ name, text: readText(join(path, name)) }));
}

/** The level files at some paths, and the game that they are for. */
export function levelFiles(paths: string[], game?: string): { gameId: string; files: TextFile[] } {
  const files = paths.flatMap(filesAt);
  const hosts = GAMES.filter(({ levels }) => levels);
  const fitting = hosts.filter(({ levels }) => files.some((file) => levels?.recognises(file)));
  const gameId = game ?? (fitting.length === 1 ? fitting[0]?.id : undefined);
  if (gameId !== undefined) return { gameId, files };
  for (const file of files) demand(parseJsonFile(file, 'invalid-level'));
  const choices = hosts.map(({ id }) => `--game ${id}`).join(' or ');
  throw new StartupError(`Cannot tell which game ${paths.join(', ')} is for. Add ${choices}.`);
}
