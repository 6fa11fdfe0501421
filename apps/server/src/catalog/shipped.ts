import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Game } from '#game/game';
import type { TextFile } from '#game/levels';
import { CONFIG_FILE } from '../loader/config';
import { sourceOf } from '../runtime/games';
import { PACKAGE_ROOT } from '../runtime/package';
import type { Settings } from '../settings/settings';
import { readJsonFiles, readText } from '../terminal/read-text';
import { sameLevel, type GameCatalog, type Level } from './game-catalog';

const MAX_IDS_NAMED = 10;

/** The folder of a game's level files, or the game's own file if the levels are written there. */
export function contentOf(game: Game): string {
  const source = sourceOf(game);
  if (!source) return join(PACKAGE_ROOT, 'libs/engines', game.id, 'content');
  const levels = game.files?.levels;
  return typeof levels === 'string' ? resolve(dirname(source.file), levels) : source.file;
}

function readerOf(game: Game): (path: string) => string {
  return (path) => readText(join(contentOf(game), path));
}

/** None for a game whose files must go through `levels.read`. */
export function shippedLevels(game: Game): readonly Level[] {
  return game.levels?.shipped?.(readerOf(game)) ?? [];
}

/** As an upload of the game's content folder would hold them. */
export function shippedFiles(game: Game): readonly TextFile[] {
  if (!game.levels) return [];
  if (typeof game.files?.levels === 'object') return game.files.levels;
  const folder = contentOf(game);
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readJsonFiles(folder) : [];
}

/** Of the shipped levels whose files have changed: those to import, and those that the designer has changed too. */
export function shippedChanges(
  game: Game,
  catalog: GameCatalog,
  shipped: readonly Level[],
): { fresh: Level[]; edited: Level[] } {
  const changed = shipped.filter(
    (level) => ![catalog.shipped, catalog.levels].some((known) => sameLevel(game, known.get(level.id), level)),
  );
  const isEdited = ({ id }: Level): boolean =>
    catalog.withdrawn.has(id) || !sameLevel(game, catalog.shipped.get(id), catalog.levels.get(id));
  return { fresh: changed.filter((level) => !isEdited(level)), edited: changed.filter(isEdited) };
}

function listOfIds(levels: readonly Level[]): string {
  const more = levels.length > MAX_IDS_NAMED ? ` and ${levels.length - MAX_IDS_NAMED} more` : '';
  const named = levels.slice(0, MAX_IDS_NAMED).map(({ id }) => id);
  return named.join(', ') + more;
}

/** What start-up says of shipped files that no longer match the store; null when there is nothing to say. */
export async function shippedNotice(
  game: Game,
  catalog: GameCatalog,
  { data, demo, storeUrl, databaseUrl }: Settings,
  readShipped: () => Promise<readonly Level[]>,
): Promise<string | null> {
  const where = (storeUrl ?? databaseUrl) ? '' : ` ${demo ? '--demo ' : ''}--data ${JSON.stringify(data)}`;
  const config = sourceOf(game)?.config;
  const which = config && config !== resolve(CONFIG_FILE) ? ` --config ${JSON.stringify(config)}` : '';
  const command = `\`kibitz levels import --shipped --game ${game.id}${where}${which}\``;
  try {
    const { fresh, edited } = shippedChanges(game, catalog, await readShipped());
    const files = [...fresh, ...edited].map((level) =>
      join(contentOf(game), game.levels?.shippedFile?.(readerOf(game), level, catalog.shipped.get(level.id)) ?? ''),
    );
    if (files.length === 0) return null;
    return [
      `Shipped level files${sourceOf(game) ? ', or their solutions,' : ''} have changed, and players do not see it: ${[...new Set(files)].join(', ')}.`,
      fresh.length > 0 ? `To publish ${listOfIds(fresh)}, run ${command}.` : [],
      edited.length > 0 ? `${keptLine(edited)} To overwrite that, give the file to \`kibitz levels import\`.` : [],
    ]
      .flat()
      .join(' ');
  } catch (error) {
    const cause = (error as Error).message;
    return `The files in ${contentOf(game)} cannot be read as they were shipped (${cause}). To check and publish them, run ${command}.`;
  }
}

export function keptLine(edited: readonly Level[]): string {
  return `The designer has changed or withdrawn ${listOfIds(edited)}, which is kept.`;
}
