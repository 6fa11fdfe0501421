import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import type { Actor, Effect, Game } from '#game/game';
import { levelIdOf } from '#game/levels';
import { refuse, type Refusal } from '#game/refusal';
import type { offlineBody } from '#protocol/matches';
import { offeredTo } from '../../catalog/arms';
import { noSuchLevel } from '../../catalog/catalog';
import type { GameCatalog } from '../../catalog/game-catalog';
import { levelUnder, offlineBoard } from '../../catalog/offline-boards';
import { HAS_CHANCE } from './attempt-draft';

type Played = Pick<z.output<typeof offlineBody>, 'level' | 'board' | 'rulesVersion'>;

/** Refuses unless what the device played is what its player is offered now, but for rules that only score. */
export function refuseOutdated(game: Game, published: GameCatalog, actor: Actor, played: Played): Refusal | null {
  const catalog = offeredTo(game, published, actor);
  const { rulesVersion = catalog.rulesVersion } = played;
  const then = catalog.history[rulesVersion - 1];
  if (!then) {
    const detail = `rulesVersion: ${game.title} has no version ${rulesVersion}. The latest is ${catalog.rulesVersion}.`;
    return refuse('version-not-found', detail, 'invalid');
  }
  const id = levelIdOf(game, played.level);
  const level = catalog.levels.get(id);
  if (!level) return noSuchLevel(game, catalog, id);
  const board = offlineBoard(game, level);
  if (board === null) return HAS_CHANCE;
  if (board !== (played.board ?? offlineBoard(game, levelUnder(published, id, rulesVersion) ?? level))) {
    return refuse('board-replaced', `Level ${id} has a new board since this attempt was played. Fetch it again.`);
  }
  const [was, is] = [then.rules, catalog.rules] as Record<string, unknown>[];
  const [changed] =
    Object.entries<Effect>(game.affects).find(
      ([rule, effect]) => effect === 'play' && !isDeepStrictEqual(was?.[rule], is?.[rule]),
    ) ?? [];
  if (changed === undefined) return null;
  return refuse('rules-changed', `The rule ${changed} has changed since this attempt was played, and it affects play.`);
}
