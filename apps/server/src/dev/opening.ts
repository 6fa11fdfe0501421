import type { Actor, Game, GameTypes, Published } from '#game/game';
import { InMemoryGame } from '#game/in-memory';
import type { Played } from '#game/kit/played';
import { seededRandom } from '#game/random';
import { demand } from '../errors';
import { playtester } from '../players/built-in';
import { sha256 } from '../runtime/secrets';

/** How a match begins under some code, rules and levels, with the draws held still. Where two differ, those have changed. */
export interface Opening {
  readonly level: string | null;
  readonly rules: number;
  readonly setup: string;
  /** Also takes in what is only shown, such as a title or a par. */
  readonly whole: string;
}

/** The game's own part of a match: a kit keeps seats, clocks and scores around it. */
export function ownState(game: Game, match: GameTypes['match']): unknown {
  return game.shapes ? (match as Played).state : match;
}

/** Who is to sit down next, and with what command; null once play has begun. */
export function nextToJoin(game: Game, match: GameTypes['match']): [Actor, GameTypes['command']] | null {
  const seat = game.summary(match).players.length;
  if (game.status(match) !== 'waiting' || seat >= game.seats.max) return null;
  return [playtester(seat), game.quickMatch?.join ?? { type: 'join' }];
}

/** Throws what the game's code throws, and a refusal as a `CodedError`. */
export function openingOf(game: Game, published: Published<GameTypes>, options: object): Opening {
  const { rules, rulesVersion, library } = published;
  const trial = new InMemoryGame(game, { rules, rulesVersion, library }, seededRandom(1));
  const { id: matchId } = demand(trial.start(playtester(0), options));
  for (let next; (next = nextToJoin(game, trial.match(matchId)));) demand(trial.send(next[0], matchId, next[1]));
  const match = trial.match(matchId);
  return {
    level: game.attempts?.board(match) ?? null,
    rules: rulesVersion,
    setup: sha256(JSON.stringify([game.version, ownState(game, match)])),
    whole: sha256(JSON.stringify(match)),
  };
}
