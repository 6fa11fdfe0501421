import type { Game } from '#engines/core/game';
import { levelIdOf } from '#engines/core/levels';
import { ProblemError } from '../http/problem';
import type { Edition, Level } from './edition';

/** The level in play that a request names, however it spells the id. */
export function findLevel(game: Game, { levels, withdrawn }: Edition, given: string): Level {
  const id = levelIdOf(game, given);
  const level = levels.get(id);
  if (level) return level;
  const detail = withdrawn.has(id) ? `Level ${id} has been withdrawn.` : `${game.title} has no level with this id.`;
  throw new ProblemError(404, 'level-not-found', detail);
}
