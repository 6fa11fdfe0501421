import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { z } from 'zod';
import { GAMES as BUNDLED } from '#engines/registry';
import { NO_SUCH_MATCH } from '#game/decide';
import type { Game } from '#game/game';
import { locateMatch, locateReported, type MatchLocation } from '#game/match-id';
import { PLAYED_ELSEWHERE, reported, type ReportedDefinition } from '#game/reported';
import { CodedError } from '../errors';
import { guarded } from './game-faults';
import { evaluate, type GameSource } from './game-source';
import { memoised } from './memoised';

export interface LoadedGame {
  readonly game: Game;
  /** Null for a bundled or a reported game. */
  readonly source: GameSource | null;
}

/** A thread starts with a copy of this, so it runs the code that was compiled at start-up, whatever the files say now. */
const INHERITED = 'kibitz.games';
type Inherited = readonly (GameSource | ReportedDefinition | string)[];

let games: readonly Game[] | undefined;
const sources = new WeakMap<Game, GameSource>();

/** Makes these the games of this thread, and of every thread that it starts from now on. */
export function hostGames(loaded: readonly LoadedGame[]): void {
  const inherited = loaded.map(
    ({ game: { id, title, reported }, source }) => source ?? (reported ? { id, title, ...reported } : id),
  );
  setEnvironmentData(INHERITED, inherited satisfies Inherited);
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
  const load = (source: Inherited[number]): Game | Game[] => {
    if (typeof source === 'string') return BUNDLED.filter(({ id }) => id === source);
    return 'code' in source ? adopt({ game: evaluate(source.code) as Game, source }) : reported(source);
  };
  return inherited?.flatMap(load) ?? BUNDLED;
}

/** In the configuration's order. The list may be replaced, so keep what you derive from it with `memoised`. */
export function hostedGames(): readonly Game[] {
  return (games ??= inheritedGames());
}

export function findGame(id: string): Game | undefined {
  return hostedGames().find((game) => game.id === id);
}

/** Undefined for a bundled or a reported game. */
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

export function reportedGame(id: string): Game {
  const game = findGame(id);
  if (game?.reported) return game;
  if (game) throw new CodedError('invalid', 'not-reported', `${game.title} is played here, so it takes no results.`);
  const line = JSON.stringify({ games: [{ id: id.slice(0, 40), title: 'Its title', reported: true }] });
  throw new CodedError('missing', 'unknown-game', `There is no such game. List it in kibitz.config.json: ${line}`);
}

/** Of a match that is played here. */
export function findMatch(matchId: string): { game: Game; location: MatchLocation } {
  if (findGame(locateReported(matchId)?.game ?? '')?.reported) throw CodedError.from(PLAYED_ELSEWHERE);
  const location = locateMatch(matchId);
  const game = location && findGame(location.game);
  // An id of the wrong form for its game could otherwise point into a stream of the other kind.
  if (!location || !game || Boolean(game.career) !== (location.ownerId !== null)) throw CodedError.from(NO_SUCH_MATCH);
  return { game, location };
}

export const rulesJsonSchema = memoised(({ schemas }: Game) =>
  z.toJSONSchema(schemas.rules, { unrepresentable: 'any' }),
);
