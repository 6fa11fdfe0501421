import { z } from 'zod';
import { findGame, GAMES } from '#engines/registry';
import { NO_SUCH_MATCH } from '#game/decide';
import type { Game } from '#game/game';
import { locateMatch, type MatchLocation } from '#game/match-id';
import { CodedError } from '../errors';
import { memoised } from './memoised';

/** `kind` is `invalid` where the game was named in a body and not in the path. */
export function gameNamed(id: string, kind: 'missing' | 'invalid' = 'missing'): Game {
  const game = findGame(id);
  if (game) return game;
  throw new CodedError(kind, 'unknown-game', `There is no such game. Choose ${GAMES.map((g) => g.id).join(', ')}.`);
}

export function findMatch(matchId: string): { game: Game; location: MatchLocation } {
  const location = locateMatch(matchId);
  const game = location && findGame(location.game);
  // An id of the wrong form for its game could otherwise point into a stream of the other kind.
  if (!location || !game || Boolean(game.career) !== (location.ownerId !== null)) throw CodedError.from(NO_SUCH_MATCH);
  return { game, location };
}

export const rulesJsonSchema = memoised(({ schemas }: Game) =>
  z.toJSONSchema(schemas.rules, { unrepresentable: 'any' }),
);
