import { isDeepStrictEqual } from 'node:util';
import type { Game } from '#game/game';
import { sameLevel, type GameCatalog, type Level } from '../catalog/game-catalog';
import { CodedError } from '../errors';
import { editingOf } from './tasks';

/**
 * The number of the last change to what a level's draft holds, or of its withdrawal; 0 if that is as shipped, and null if
 * the level has never been.
 */
export function versionOf(game: Game, { levels, levelChanges }: GameCatalog, id: string): number | null {
  const draftOf = (level: Level | undefined): unknown => level && editingOf(game).draftOf(level);
  const last = levelChanges.findLast((change) =>
    change.levels.some((level) => level.id === id && !isDeepStrictEqual(draftOf(level.before), draftOf(level.after))),
  );
  return last?.number ?? (levels.has(id) ? 0 : null);
}

/** A level that is already as asked overwrites nothing, which makes a publish safe to send again. */
export function refuseOverwrite(
  game: Game,
  catalog: GameCatalog,
  incoming: readonly Level[],
  baseVersion: number | null,
): void {
  for (const level of incoming) {
    const { id } = level;
    const version = versionOf(game, catalog, id);
    if (version === baseVersion || version === null || sameLevel(game, catalog.levels.get(id), level)) continue;
    const what =
      baseVersion === null
        ? `There is a level ${id} already`
        : `Level ${id} has been ${catalog.levels.has(id) ? 'changed' : 'withdrawn'} since this draft was opened`;
    const detail = `${what}. Give the draft another id, or look at that level and then publish over it with baseVersion ${version}.`;
    throw new CodedError('conflict', 'level-changed', detail);
  }
}
