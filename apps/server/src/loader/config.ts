import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { findNodeAtLocation, parseTree, type JSONPath } from 'jsonc-parser';
import { isRecord } from '#game/file-fields';
import { quote } from '#game/issue-words';
import { parseJsonFile } from '#game/json-file';
import { demand, StartupError } from '../errors';
import { readText } from '../terminal/read-text';
import { describePlace, LoadError, type Place } from './load-error';

export const CONFIG_FILE = 'kibitz.config.json';
const EXAMPLE = '{ "games": ["./game.ts"] }';

/** One of `games`, and where it stands. */
export interface Entry extends Place {
  /** A bundled game's id, a path relative to `file`, or a package's name. */
  readonly name: string;
}

export interface Config {
  readonly file: string;
  readonly entries: readonly Entry[];
}

/** Reads the given file, or else the one in the working folder. Null when there is neither. */
export function readConfig(given?: string): Config | null {
  const named = resolve(given ?? CONFIG_FILE);
  if (!existsSync(named)) {
    if (given === undefined) return null;
    throw new StartupError(`There is no configuration at ${named} (--config or KIBITZ_CONFIG).`);
  }
  // The compiler gives paths relative to the real folder.
  const file = join(realpathSync(dirname(named)), basename(named));
  const text = readText(file);
  const config = demand(parseJsonFile({ name: describePlace({ file }), text }, 'invalid-config'));
  const tree = parseTree(text);
  const at = (...path: JSONPath): Place => {
    const offset = (tree && findNodeAtLocation(tree, path)?.offset) ?? 0;
    return { file, line: text.slice(0, offset).split(/\r\n?|\n/).length };
  };

  if (!isRecord(config)) throw new LoadError(at(), `The configuration must be an object, such as ${EXAMPLE}.`);
  const stranger = Object.keys(config).find((key) => key !== 'games');
  if (stranger !== undefined) {
    throw new LoadError(at(stranger), `${quote(stranger)} is no field of the configuration, which has only "games".`);
  }
  if (!Array.isArray(config.games) || config.games.length === 0) {
    throw new LoadError(at('games'), `"games" must list at least one game, as in ${EXAMPLE}.`);
  }
  return { file, entries: config.games.map((entry, index) => entryOf(entry, at('games', index))) };
}

function entryOf(entry: unknown, place: Place): Entry {
  if (typeof entry === 'string' && entry.trim() !== '') return { name: entry, ...place };
  if (isRecord(entry) && 'reported' in entry) {
    throw new LoadError(place, 'This version of Kibitz cannot host a reported game.');
  }
  throw new LoadError(place, "A game is listed as text: its file's path, its package's name or a bundled game's id.");
}
