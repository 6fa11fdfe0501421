import type { Context, Situation } from '#game/game';
import { accept, refuse, type Result } from '#game/refusal';
import { isAhead } from '#game/time';
import { opponentOf, type Side } from './board';
import { strengthOf } from './bot-roster';
import type { MineSeekerEvent } from './events';
import type { Match } from './evolve';
import type { MineSeekerTypes } from './types';
import { offerer } from './view';

/** Each offer adds to the match's stream, and asks for the other player's attention. */
const MOST_OFFERS = 10;

export function askRematch(
  { match, matchId }: Situation<MineSeekerTypes>,
  side: Side,
  context: Context<MineSeekerTypes>,
): Result<MineSeekerEvent[]> {
  const { view } = match;
  if (!view.outcome) return refuse('match-not-finished', 'Ask for a rematch once this match is over.');
  if (!view.first) return refuse('no-opponent', 'Nobody joined this match. Start a new one.');
  // An old offer cannot be accepted even if the scheduler has not closed it.
  const lapsed = lapse(match, context.now);
  const askedBy = lapsed ? [] : view.rematch.askedBy;
  if (askedBy.includes(side)) return refuse('rematch-asked', 'You have asked for a rematch already.');
  if (match.closedOffers >= MOST_OFFERS) {
    return refuse('too-many-offers', 'A rematch has been offered too often. Start a new match.');
  }
  const other = opponentOf(side);
  const asking = strengthOf(view.seats[other].playerId) ? [side, other] : [side];
  const events: MineSeekerEvent[] = lapsed ? [lapsed] : [];
  for (const asker of asking) events.push({ type: 'RematchAsked', side: asker });
  if (askedBy.length + asking.length === 2) {
    events.push({ type: 'RematchAgreed', rematchId: context.newMatchId(), rematchOf: matchId });
  }
  return accept(events);
}

/** Ends the offer that `side` made. */
export function closeOffer(
  { view }: Match,
  side: Side,
  reason: MineSeekerEvent<'RematchClosed'>['reason'],
): Result<MineSeekerEvent[]> {
  if (offerer(view) !== side) return refuse('no-rematch-offer', 'That offer of a rematch is not open.');
  return accept([{ type: 'RematchClosed', side, reason }]);
}

/** Null unless an offer has run out, or is of unknown age because the clock was set back. */
export function lapse({ view, clockFrom, expiresAt }: Match, now: number): MineSeekerEvent<'RematchClosed'> | null {
  const side = offerer(view);
  if (!side || (now < expiresAt && !isAhead(clockFrom, now))) return null;
  return { type: 'RematchClosed', side, reason: 'lapsed' };
}
