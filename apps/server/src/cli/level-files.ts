import { statSync } from 'node:fs';
import { basename, isAbsolute, join, relative, sep } from 'node:path';
import type { Game } from '#game/game';
import { parseJsonFile } from '#game/json-file';
import type { TextFile } from '#game/levels';
import { contentOf } from '../catalog/shipped';
import { demand, StartupError } from '../errors';
import { findGame, hostedGames, sourceOf } from '../runtime/games';
import { readJsonFiles, readText } from '../terminal/read-text';

interface Found extends TextFile {
  readonly path: string;
}

function filesAt(path: string): Found[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    return [{ name: basename(path), text: readText(path), path }];
  const files = readJsonFiles(path);
  if (files.length === 0) throw new StartupError(`${path} holds no .json file.`);
  return files.map((file) => ({ ...file, path: join(path, file.name) }));
}

/** A studio's level takes its id from its file's name, so a file in the game's own folder is named as it is shipped. */
function asShipped(game: Game | undefined, { name, text, path }: Found): TextFile {
  const within = game && sourceOf(game) ? relative(contentOf(game), path) : '..';
  const parts = within.split(sep);
  return { name: parts[0] === '..' || isAbsolute(within) ? name : parts.join('/'), text };
}

/** The level files at some paths, and the game that they are for. */
export function levelFiles(paths: string[], game?: string): { gameId: string; files: TextFile[] } {
  const files = paths.flatMap(filesAt);
  const hosts = hostedGames().filter(({ levels }) => levels);
  if (hosts.length === 0) throw new StartupError('No game in the configuration has levels.');
  const fitting = hosts.filter(({ levels }) => hosts.length === 1 || files.some((file) => levels?.recognises(file)));
  const gameId = game ?? (fitting.length === 1 ? fitting[0]?.id : undefined);
  if (gameId !== undefined) return { gameId, files: files.map((file) => asShipped(findGame(gameId), file)) };
  for (const file of files) demand(parseJsonFile(file, 'invalid-level'));
  const choices = hosts.map(({ id }) => `--game ${id}`).join(' or ');
  throw new StartupError(`Cannot tell which game ${paths.join(', ')} is for. Add ${choices}.`);
}
