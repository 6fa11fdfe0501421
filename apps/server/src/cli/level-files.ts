import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { parseJsonFile } from '#game/json-file';
import type { TextFile } from '#game/levels';
import { demand, StartupError } from '../errors';
import { hostedGames } from '../runtime/games';
import { readJsonFiles, readText } from '../terminal/read-text';

function filesAt(path: string): TextFile[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    return [{ name: basename(path), text: readText(path) }];
  const files = readJsonFiles(path);
  if (files.length === 0) throw new StartupError(`${path} holds no .json file.`);
  return files;
}

/** The level files at some paths, and the game that they are for. */
export function levelFiles(paths: string[], game?: string): { gameId: string; files: TextFile[] } {
  const files = paths.flatMap(filesAt);
  const hosts = hostedGames().filter(({ levels }) => levels);
  if (hosts.length === 0) throw new StartupError('No game in the configuration has levels.');
  const fitting = hosts.filter(({ levels }) => hosts.length === 1 || files.some((file) => levels?.recognises(file)));
  const gameId = game ?? (fitting.length === 1 ? fitting[0]?.id : undefined);
  if (gameId !== undefined) return { gameId, files };
  for (const file of files) demand(parseJsonFile(file, 'invalid-level'));
  const choices = hosts.map(({ id }) => `--game ${id}`).join(' or ');
  throw new StartupError(`Cannot tell which game ${paths.join(', ')} is for. Add ${choices}.`);
}
