import type { AnyTable, TableResult } from './definition';
import type { Seat } from './table';

// What the game's `turn` and `result` say, checked and put into the form that is stored.

export function turnOf(game: AnyTable, state: unknown, size: number): number[] {
  const given = game.turn(state);
  const seats = typeof given === 'number' ? [given] : [...new Set(given)];
  if (seats.length === 0) throw new RangeError('The game cannot end: turn names no seat, and result gives none.');
  return checkSeats(seats, size, 'turn');
}

function checkSeats(seats: number[], size: number, what: string): number[] {
  if (seats.every((seat) => Number.isInteger(seat) && seat >= 0 && seat < size)) return seats;
  throw new RangeError(`${what} gave ${seats.join(', ')}, but the seats are 0 to ${size - 1}.`);
}

/** One for each seat: the higher, the better. */
export function meritsOf(result: TableResult, size: number): readonly number[] {
  if (typeof result === 'object' && 'winners' in result) {
    const winners = checkSeats([...result.winners], size, 'result');
    return Array.from({ length: size }, (_, seat) => Number(winners.includes(seat)));
  }
  const { scores, placings } = result as Partial<Record<'scores' | 'placings', readonly number[]>>;
  const merits = scores ?? placings?.map((placing) => -placing);
  if (merits?.length === size && merits.every(Number.isFinite)) return merits;
  throw new TypeError(
    `result must give { winners }, or { scores } or { placings } with a number for each of ${size} seats.`,
  );
}

/** A seat's team, or where there are none, the seat itself. */
export function sideOf(seat: number, teams: number | null): number {
  return teams ? seat % teams : seat;
}

/**
 * From 1, counting the sides that did better: 1, 1, 3 for a tie, and 1, 2, 1, 2 for two teams. Those who have gone
 * come last, the first to go last of all.
 */
export function placingsOf(
  merits: readonly number[],
  teams: number | null,
  seats: readonly Pick<Seat, 'gone'>[] = [],
): number[] {
  const ranked = merits.map((_, seat) => {
    const [side, gone] = [sideOf(seat, teams), seats[seat]?.gone];
    const merit = gone ? 0 : Math.max(...merits.filter((_, mate) => sideOf(mate, teams) === side));
    return { side, stayed: gone?.after ?? Infinity, merit };
  });
  return ranked.map(({ stayed, merit }) => {
    const better = ranked.filter((other) => other.stayed > stayed || (other.stayed === stayed && other.merit > merit));
    return 1 + new Set(better.map(({ side }) => side)).size;
  });
}
