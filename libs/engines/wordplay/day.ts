import { DAY, HOUR } from '#game/time';
import { dayNumber, endOfDate, localDate } from './calendar';

/** As short as a clock change makes one. A move east is caught up with by days of this length. */
const SHORTEST_DAY = 23 * HOUR;

/** A player's day, which has one gift, one daily puzzle and one round of spins. */
export interface Day {
  readonly date: string;
  /** No later day begins before this, whatever the time zone becomes. */
  readonly endsAt: number;
}

/** Older events do not say when their day ends, only when it was seen. */
export type KnownDay = Day | { readonly date: string; readonly seenAt: number };

export interface Today extends Day {
  /** It comes straight after the last day, although a move east passed over a date. */
  readonly bridged: boolean;
}

function endOf(day: KnownDay, timeZone: string): number {
  if ('endsAt' in day) return day.endsAt;
  const movedEast = localDate(day.seenAt, timeZone) > day.date;
  return day.seenAt + (movedEast ? DAY : 0);
}

/** The local date, except that neither a change of zone nor a clock set back ends a day early or brings one back. */
export function dayAt(last: KnownDay | null, now: number, timeZone: string): Today {
  const date = localDate(now, timeZone);
  const midnight = endOfDate(date, timeZone);
  // No zone is a day ahead of UTC, so such a date came from a clock that was wrong.
  if (!last || Date.parse(last.date) > now + DAY) return { date, endsAt: midnight, bridged: false };

  const endsAt = endOf(last, timeZone);
  if (now < endsAt) return { date: last.date, endsAt, bridged: false };
  if (date <= last.date) return { date: last.date, endsAt: endOfDate(last.date, timeZone), bridged: false };
  const movedEast = endsAt > endOfDate(last.date, timeZone);
  const bridged = movedEast && now < endsAt + DAY && dayNumber(date) - dayNumber(last.date) > 1;
  return { date, endsAt: Math.max(midnight, endsAt + SHORTEST_DAY), bridged };
}

/** When the next day begins for a player who stays in this zone. */
export function nextDayAt({ date, endsAt }: Day, timeZone: string): number {
  return Math.max(endsAt, endOfDate(date, timeZone));
}
