import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempFolder } from './api';

/** See environment.js. */
declare const foldersToRemove: string[];

/** The path of a game in test/support/games, such as `guess.ts`. */
export const testGame = (file: string) => join(__dirname, 'games', file);

/** A studio's folder, without node_modules. It goes when the spec file ends. */
export function project(games: unknown[], files: Record<string, string> = {}) {
  const folder = tempFolder();
  foldersToRemove.push(folder);
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  const list = (...listed: unknown[]) => write('kibitz.config.json', JSON.stringify({ games: listed }, null, 2));
  list(...games);
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { folder, config: join(folder, 'kibitz.config.json'), data: join(folder, 'kibitz-data'), write, list };
}

/** A configuration file that lists these games. */
export const configOf = (...games: string[]) => project(games).config;
