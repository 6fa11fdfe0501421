import type { Actor } from '#game/game';
import { populationOf } from '../players/built-in';

/** For a command that the server sends on behalf of a bot, or of a player in a duel. */
export function actorOf(id: string): Actor {
  return { id, kind: populationOf(id), timeZone: 'UTC', skipsLocks: false };
}
