import { LRUCache } from 'lru-cache';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const OFFSET = /^(?:UTC|GMT)?\s?([-+])(\d\d?)(?::?([0-5]\d))?(?:\s?[[(].*[\])]|\s[A-Z]{3,5})?$/i;
/** In hours. CST, IST and BST are left out, since each names several zones. */
// prettier-ignore
const ABBREVIATIONS = new Map(Object.entries({
  '': 0, Z: 0, UTC: 0, GMT: 0, WET: 0, WEST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, MSK: 3, JST: 9, KST: 9,
  AEST: 10, AEDT: 11, EST: -5, EDT: -4, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7,
}));

function fixedOffset(zone: string): number {
  const hours = ABBREVIATIONS.get(zone.toUpperCase());
  if (hours !== undefined) return hours * HOUR;
  const [, sign, hour, minute = 0] = OFFSET.exec(zone) ?? [];
  return Number(hour) > 14 ? NaN : (sign === '-' ? -1 : 1) * (Number(hour) * HOUR + Number(minute) * MINUTE);
}

const formats = new LRUCache<string, Intl.DateTimeFormat | false>({
  max: 1000,
  memoMethod(timeZone) {
    try {
      return new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    } catch {
      return false;
    }
  },
});

function offsetAt(zone: string, time: number): number {
  const format = formats.memo(zone);
  return format ? fixedOffset(format.format(time).replace(/.* /, '')) : NaN;
}

/** Offsets by day and zone. `Intl` takes as long as the rest of a row. */
const midnights = new LRUCache<string, number>({ max: 10_000 });

function offsetOnDay(zone: string, day: number): number {
  const key = `${day} ${zone}`;
  const offset = midnights.get(key) ?? offsetAt(zone, day * DAY);
  midnights.set(key, offset);
  return offset;
}

/** The moment at which clocks in `zone` show `wall`; the earlier one, if they show it twice. NaN if there is none. */
export function toUtc(wall: number, zone: string): number {
  if (!/^[a-z]+\/[\w/+-]+$/i.test(zone)) return wall - fixedOffset(zone);
  const day = Math.floor(wall / DAY);
  const [before, after] = [offsetOnDay(zone, day - 1), offsetOnDay(zone, day + 2)];
  if (before === after) return wall - before;
  return wall - ([before, after].find((offset) => offsetAt(zone, wall - offset) === offset) ?? NaN);
}
