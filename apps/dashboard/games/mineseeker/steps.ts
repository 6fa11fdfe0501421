import { opponentOf, SIDES, squareName } from '#engines/mineseeker/board';
import { BONUS_NAMES, BONUS_TYPES } from '#engines/mineseeker/scoring';
import type { PublicEvent, PublicMove } from '#engines/mineseeker/show';
import type { View } from '#engines/mineseeker/view';
import type { Replay } from '#protocol/matches';
import type { GraphSeries, StepDescription } from '@/game-ui/contract';
import { formatDuration, plural } from '@/ui/format';
import { SIDE_NAMES } from './sides';

export function moveIn(events: readonly PublicEvent[]): PublicMove | undefined {
  return events.find((event) => 'row' in event);
}

export function describeMove(move: PublicMove): StepDescription {
  const at = squareName(move);
  if (move.type === 'BombDropped') {
    const took = `Took ${plural(move.claimed.length, 'mine')}, opened ${plural(move.cells.length, 'cell')}`;
    return { title: `Bomb at ${at}`, details: [took] };
  }
  const bonuses = BONUS_TYPES.flatMap((type) => {
    const points = move.bonuses[type];
    return points ? [`${BONUS_NAMES[type]} +${points}`] : [];
  });
  if (move.type === 'MineFound') return { title: `Mine at ${at}`, bonuses };
  return {
    title: `Miss at ${at}`,
    details: move.cells.length > 1 ? [`Opened ${move.cells.length} cells`] : [],
    bonuses,
  };
}

/** How a finished match ended, in a sentence without its full stop. */
export function describeEnding({ outcome, winner, seats }: View): string {
  if (!winner) return outcome === 'abandoned' ? 'Abandoned after 7 idle days' : 'Cancelled before anyone joined';
  const loser = opponentOf(winner);
  if (outcome === 'resigned') return `${SIDE_NAMES[loser]} resigned`;
  if (outcome === 'timed-out') return `${SIDE_NAMES[loser]} ran out of time`;
  return `${SIDE_NAMES[winner]} wins ${seats[winner].mines} to ${seats[loser].mines}`;
}

function describeEvent(event: PublicEvent, view: View): StepDescription {
  switch (event.type) {
    case 'MatchCreated':
      return { title: event.rematchOf ? 'Rematch created' : 'Match created' };
    case 'PlayerJoined':
      return { title: 'Blue joined', details: [`${SIDE_NAMES[event.first]} begins`] };
    case 'DeadlineExtended':
      if (event.byMs < 0) return { title: 'Clock restarted', details: ["The server's clock was set back"] };
      return { title: 'Clock extended', details: [`The server was down for ${formatDuration(event.byMs)}`] };
    case 'MatchFinished':
      return { title: describeEnding(view) };
    case 'RematchAsked':
      return { title: `${SIDE_NAMES[event.side]} asked for a rematch` };
    case 'RematchClosed':
      return { title: `${SIDE_NAMES[event.side]}'s offer ${event.reason === 'lapsed' ? '' : 'was '}${event.reason}` };
    case 'RematchStarted':
      return { title: 'Rematch started' };
    default:
      return describeMove(event);
  }
}

export function describeStep({ events, view }: { events: readonly PublicEvent[]; view: View }): StepDescription {
  const [first = { title: '' }, ...rest] = events.map((event) => describeEvent(event, view));
  const further = rest.flatMap(({ title, details = [] }) => [title, ...details]);
  return { ...first, details: [...(first.details ?? []), ...further] };
}

export function scoreSeries({ steps }: Replay<'mineseeker'>): GraphSeries[] {
  return SIDES.map((side) => ({
    name: SIDE_NAMES[side],
    color: `var(--color-${side})`,
    values: steps.map(({ view }) => view.seats[side].mines),
  }));
}
