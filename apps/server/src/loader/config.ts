import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { findNodeAtLocation, parseTree, type JSONPath } from 'jsonc-parser';
import { z } from 'zod';
import { isRecord } from '#game/file-fields';
import { quote } from '#game/issue-words';
import { parseJsonFile } from '#game/json-file';
import { check } from '#game/refusal';
import type { ReportedDefinition } from '#game/reported';
import { demand, StartupError } from '../errors';
import { LIMITS } from '../settings/limits';
import { BadValue } from '../tables/faults';
import { readLevel } from '../tables/names';
import { readText } from '../terminal/read-text';
import { describePlace, LoadError, type Place } from './load-error';

export const CONFIG_FILE = 'kibitz.config.json';
const EXAMPLE = '{ "games": ["./game.ts"] }';

const levelName = z.unknown().transform((given, context) => {
  const level = readLevel(given);
  if (!(level instanceof BadValue)) return level;
  context.addIssue(level.detail);
  return z.NEVER;
});
const reportedEntry = z.strictObject({
  id: z.string(),
  title: z.string().trim().min(1).max(100).optional(),
  reported: z.literal(true),
  levels: z.array(levelName).max(LIMITS.reportedLevels).default([]),
});

/** One of `games`, and where it stands. */
export interface Entry extends Place {
  /** A bundled game's id, a path relative to `file`, or a package's name. */
  readonly name: string;
  /** Set for a reported game, whose `name` is its id. */
  readonly reported?: ReportedDefinition;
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
    const read = check(reportedEntry, entry, 'invalid-config');
    if (!read.ok) throw new LoadError(place, `This reported game is at fault: ${read.detail.replace(/\.?$/, '.')}`);
    const { id, title = id, levels } = read.value;
    return { name: id, reported: { id, title, levels }, ...place };
  }
  const asText = "A game is listed as text: its file's path, its package's name or a bundled game's id.";
  throw new LoadError(place, `${asText} One that is played elsewhere is { "id": …, "title": …, "reported": true }.`);
}
