import type { TableShown, TableView } from '#game/kit/table/shapes';
import type { MatchHeader } from '#protocol/matches';
import type { StepDescription } from '@/game-ui/contract';
import { formatDuration, formatList, plural } from '@/ui/format';
import { describeEvents, isMove } from '../steps';

type Players = Pick<MatchHeader, 'players'>;

export const DEPARTURE_NAMES = { resigned: 'Resigned', 'timed-out': 'Out of time' };

export const nameAt = ({ players }: Players, seat: number): string => players[seat]?.name ?? `Seat ${seat + 1}`;
export const namesAt = (match: Players, seats: readonly number[]): string =>
  formatList(seats.map((seat) => nameAt(match, seat)));

export function clockInWords(seconds: number): string {
  return seconds % 86_400 === 0 ? plural(seconds / 86_400, 'day') : formatDuration(seconds * 1000);
}

export function describeEnding(match: Players, placings: readonly (number | null)[] | null): string {
  const winners = placings?.flatMap((placing, seat) => (placing === 1 ? seat : [])) ?? [];
  if (winners.length === 0) return 'Ended without a result';
  return winners.length === placings?.length ? 'A draw' : `${namesAt(match, winners)} won`;
}

export function describeTurn(match: Players, { turn, seat }: TableView): string {
  if (seat !== null && turn.includes(seat)) return 'Your turn';
  return `Waiting for ${turn.length > 2 ? plural(turn.length, 'player') : namesAt(match, turn)}`;
}

export function describeStep({ events }: { events: readonly TableShown[] }, match: Players): StepDescription {
  const named = (playerId: string): string => match.players.find(({ id }) => id === playerId)?.name ?? 'A player';
  return describeEvents<TableShown>(events, {
    TableOpened: ({ size }) => `Opened a table for ${size}`,
    PlayerJoined: ({ playerId }) => `${named(playerId)} sat down`,
    PlayerLeft: ({ playerId }) => `${named(playerId)} left`,
    PlayBegan: () => 'Play began',
    SeatForfeited: ({ seat, reason }) =>
      `${nameAt(match, seat)} ${reason === 'resigned' ? 'resigned' : 'ran out of time'}`,
    DeadlineExtended: ({ byMs }) => `The clock was given back ${formatDuration(byMs)}`,
    MatchFinished: ({ placings }) => describeEnding(match, placings),
    RematchAsked: () => 'Asked for a rematch',
    RematchClosed: () => 'The rematch is off',
    RematchStarted: () => 'The rematch began',
    nameSeat: (seat) => (seat === events.find(isMove)?.seat ? undefined : nameAt(match, seat)),
  });
}
