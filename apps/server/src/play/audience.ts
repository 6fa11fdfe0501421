import { stepsOf, type Append } from '#game/append';
import type { Game } from '#game/game';
import { careerOwner } from '#game/match-id';
import type { MatchState } from '#game/stream';

/** The players whose sockets may be told of an append, though they watch none of its matches. */
export function audienceOf(game: Game, append: Append, match: MatchState | null): string[] {
  if (game.career) return [careerOwner(append.stream)];
  const { seating } = game;
  const begins = match && seating && append.events.some(({ event }) => seating.startsClock(event));
  const told = begins ? game.summary(match.state).players : stepsOf(append).flatMap(({ turnTo }) => turnTo ?? []);
  return [append.actor, ...told];
}
