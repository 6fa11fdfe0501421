import type { Game } from '#engines/core/game';
import { NO_SUCH_MATCH } from '#engines/core/judge';
import { locateMatch, type MatchLocation } from '#engines/core/match-id';
import { findGame, GAMES } from '#engines/registry';
import { ProblemError } from '../http/problem';

/** `status` is 400 where the game was named in a body and not in the path. */
export function gameNamed(id: string, status = 404): Game {
  const game = findGame(id);
  if (game) return game;
  throw new ProblemError(status, 'unknown-game', `There is no such game. Choose ${GAMES.map((g) => g.id).join(', ')}.`);
}

export function findMatch(matchId: string): { game: Game; location: MatchLocation } {
  const location = locateMatch(matchId);
  const game = location && findGame(location.game);
  // An id of the wrong form for its game could otherwise point into a stream of the other kind.
  if (!location || !game || Boolean(game.career) !== (location.ownerId !== null))
    throw ProblemError.from(NO_SUCH_MATCH);
  return { game, location };
}
