import type { Game } from '#game/game';
import { levelIdOf } from '#game/levels';
import { CodedError } from '../errors';
import type { GameCatalog, Level } from './game-catalog';

/** The level in play that a request names, however it spells the id. */
export function findLevel(game: Game, { levels, withdrawn }: GameCatalog, given: string): Level {
  const id = levelIdOf(game, given);
  const level = levels.get(id);
  if (level) return level;
  const detail = withdrawn.has(id) ? `Level ${id} has been withdrawn.` : `${game.title} has no level with this id.`;
  throw new CodedError('missing', 'level-not-found', detail);
}
