import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { z } from 'zod';
import { GAMES as BUNDLED } from '#engines/registry';
import { NO_SUCH_MATCH } from '#game/decide';
import type { Game } from '#game/game';
import { locateMatch, type MatchLocation } from '#game/match-id';
import { CodedError } from '../errors';
import { guarded } from './game-faults';
import { evaluate, type GameSource } from './game-source';
import { memoised } from './memoised';

export interface LoadedGame {
  readonly game: Game;
  /** Null for a bundled game. */
  readonly source: GameSource | null;
}

/** A thread starts with a copy of this, so it runs the code that was compiled at start-up, whatever the files say now. */
const INHERITED = 'kibitz.games';
type Inherited = readonly (GameSource | string)[];

let games: readonly Game[] | undefined;
const sources = new WeakMap<Game, GameSource>();

/** Makes these the games of this thread, and of every thread that it starts from now on. */
export function hostGames(loaded: readonly LoadedGame[]): void {
  setEnvironmentData(INHERITED, loaded.map(({ game, source }) => source ?? game.id) satisfies Inherited);
  games = loaded.map(adopt);
}

function adopt({ game, source }: LoadedGame): Game {
  if (!source) return game;
  const hosted = guarded(game);
  sources.set(hosted, source);
  return hosted;
}

function inheritedGames(): readonly Game[] {
  const inherited = getEnvironmentData(INHERITED) as Inherited | undefined;
  const load = (source: Inherited[number]): Game | Game[] =>
    typeof source === 'string'
      ? BUNDLED.filter(({ id }) => id === source)
      : adopt({ game: evaluate(source.code) as Game, source });
  return inherited?.flatMap(load) ?? BUNDLED;
}

/** In the configuration's order. The list may be replaced, so keep what you derive from it with `memoised`. */
export function hostedGames(): readonly Game[] {
  return (games ??= inheritedGames());
}

export function findGame(id: string): Game | undefined {
  return hostedGames().find((game) => game.id === id);
}

/** Undefined for a bundled game. */
export function sourceOf(game: Game): GameSource | undefined {
  return sources.get(game);
}

/** `kind` is `invalid` where the game was named in a body and not in the path. */
export function gameNamed(id: string, kind: 'missing' | 'invalid' = 'missing'): Game {
  const game = findGame(id);
  if (game) return game;
  const ids = hostedGames().map((each) => each.id);
  throw new CodedError(kind, 'unknown-game', `There is no such game. Choose ${ids.join(', ')}.`);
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
