import type { Game } from '#game/game';
import { isoTime } from '#game/time';
import { MAX_LEVELS_NAMED, type LevelChange, type listLevelChanges } from '#protocol/catalog';
import type { InputOf, ResponseOf } from '#protocol/route';
import { newestFirst } from '../runtime/cursor';
import type { AuthorOf } from '../staff/staff';
import { sameLevel, type GameCatalog, type PublishedLevels } from './game-catalog';

export function stateOf(game: Game, { levels }: GameCatalog, change: PublishedLevels): LevelChange['state'] {
  if (change.levels.every(({ id, before }) => sameLevel(game, levels.get(id), before))) return 'undone';
  return change.levels.every(({ id, after }) => sameLevel(game, levels.get(id), after)) ? 'in-force' : 'superseded';
}

export function levelChangesPage(
  game: Game,
  catalog: GameCatalog,
  { cursor, limit, rulesVersion }: InputOf<typeof listLevelChanges>['query'],
  authorOf: AuthorOf,
): ResponseOf<typeof listLevelChanges> {
  // Format 1 stored an upload even when it changed nothing.
  const wanted = ({ version, levels }: PublishedLevels): boolean =>
    version === (rulesVersion ?? version) && levels.some(({ before, after }) => !sameLevel(game, before, after));
  const { items, next } = newestFirst(catalog.levelChanges, { cursor, limit }, wanted);
  return { items: items.map((change) => showChange(game, catalog, change, authorOf)), next };
}

function showChange(game: Game, catalog: GameCatalog, change: PublishedLevels, authorOf: AuthorOf): LevelChange {
  const { number, kind, at, version, rolledBack, inForce } = change;
  const changed = change.levels.filter(({ before, after }) => !sameLevel(game, before, after));
  return {
    number,
    kind,
    publishedAt: isoTime(at),
    author: authorOf(change.actor),
    rulesVersion: version,
    rolledBack,
    inForce,
    state: stateOf(game, catalog, change),
    count: changed.length,
    levels: changed.slice(0, MAX_LEVELS_NAMED).map(({ id, before, after }) => {
      if (before && after)
        return { id, change: 'replaced', differences: game.levels?.differences(before, after) ?? [] };
      return { id, change: after ? 'added' : 'withdrawn', differences: [] };
    }),
  };
}
