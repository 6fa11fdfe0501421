import { LRUCache } from 'lru-cache';
import { DAY, HOUR, MINUTE } from '#game/time';

// Making a formatter costs about as much as a hundred commands.
const formatters = new LRUCache<string, Intl.DateTimeFormat>({
  max: 600,
  memoMethod: (timeZone) =>
    new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' }),
});

/** The calendar date at that time in that zone, as `2026-01-31`. Such dates sort as text. */
export function localDate(at: number, timeZone: string): string {
  const [month, day, year] = formatters.memo(timeZone).format(at).split('/');
  return `${year}-${month}-${day}`;
}

/** Calendar days since 1970-01-01. Dates are subtracted as such, since a local day may have 23 or 25 hours. */
export function dayNumber(date: string): number {
  return Date.parse(date) / DAY;
}

/** Every zone's midnight falls on one. */
const QUARTER_HOUR = 15 * MINUTE;

const midnights = new LRUCache<string, number>({ max: 2000 });

/** The first moment after that date in that zone. */
export function endOfDate(date: string, timeZone: string): number {
  const key = `${date} ${timeZone}`;
  let end = midnights.get(key);
  if (end === undefined) {
    end = overEverywhereAt(date);
    while (localDate(end - QUARTER_HOUR, timeZone) > date) end -= QUARTER_HOUR;
    midnights.set(key, end);
  }
  return end;
}

/** When that date ends in the last time zone, UTC−12. */
export function overEverywhereAt(date: string): number {
  return Date.parse(date) + DAY + 12 * HOUR;
}
