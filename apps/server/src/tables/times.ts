import type { ReadOptions } from '#protocol/results';
import { Ambiguity, Convention } from './convention';
import { shown } from './faults';
import { toUtc } from './zones';

export type DateOrder = NonNullable<ReadOptions['dateOrder']>;
type Day = [year: number, month: number, day: number];

/** Far beyond any time, and short enough for the patterns to fail at once. */
const LONGEST = 100;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');

/** What may follow any date: hour, minute, second, fraction, half of the day, and zone. */
const CLOCK = String.raw`(?:(?:T|,?\s+(?:at\s)?)(\d\d?)[:.]?(\d\d)(?:[:.]?(\d\d)(?:[.,](\d+))?)?(?:\s?([AP])\.?M\b\.?)?\s*(.*)|Z)?$`;
const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s)?`;
const dated = (date: string): RegExp => new RegExp(`^${date}${CLOCK}`, 'i');

const YEAR_FIRST = dated(String.raw`(\d{4})[-/.](\d\d?)[-/.](\d\d?)`);
const COMPACT = dated(String.raw`(\d{4})(\d\d)(\d\d)`);
const YEAR_LAST = dated(String.raw`(\d\d?)[-/.]\s?(\d\d?)[-/.]\s?(\d{4}|\d\d)`);
const DAY_AND_NAME = dated(String.raw`${WEEKDAY}(\d\d?)(?:st|nd|rd|th|\.)?[-\s]([a-z]{3,9})[.,]?[-\s](\d{4}|\d\d)`);
const NAME_AND_DAY = dated(String.raw`${WEEKDAY}([a-z]{3,9})\.?\s+(\d\d?)(?:st|nd|rd|th)?,?\s(\d{4})`);

export function dateOrders(asked?: DateOrder): Convention<DateOrder> {
  return new Convention('date', { dmy: 'the day first', mdy: 'the month first' }, asked);
}

function fullYear(year = ''): number {
  return Number(year) + (year.length > 2 ? 0 : Number(year) < 69 ? 2000 : 1900);
}

function monthNamed(name = ''): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function exists([year, month, day]: Day): boolean {
  return month >= 1 && month <= 12 && day >= 1 && Date.UTC(year, month - 1, day) < Date.UTC(year, month, 1);
}

function inOrder([text, first, second, year = '']: RegExpExecArray, orders: Convention<DateOrder>): Day {
  const dmy: Day = [fullYear(year), Number(second), Number(first)];
  const mdy: Day = [fullYear(year), Number(first), Number(second)];
  if (dmy[1] === mdy[1] || (!exists(dmy) && !exists(mdy))) return dmy;
  if (exists(dmy) && exists(mdy)) return orders.settle(text) === 'dmy' ? dmy : mdy;
  if (exists(dmy) && year.length === 2 && !orders.asked) {
    throw new Ambiguity('date', `${shown(text)} could have the day first or the year first.`);
  }
  orders.follow(exists(dmy) ? 'dmy' : 'mdy', text);
  return exists(dmy) ? dmy : mdy;
}

function moment(date: Day, match: RegExpExecArray): number {
  const [, , , , hours = '0', minutes = '0', seconds = '0', fraction = '', half, zone = ''] = match;
  const [hour, minute, second] = [Number(hours), Number(minutes), Number(seconds)];
  if (!exists(date) || hour > (half ? 12 : 23) || minute > 59 || second > 59) return NaN;
  const fullHour = half ? (hour % 12) + (half.toUpperCase() === 'P' ? 12 : 0) : hour;
  const millisecond = Number(fraction.slice(0, 3).padEnd(3, '0'));
  // Date.UTC would take the year 0095 for 1995.
  return toUtc(Date.UTC(Math.max(date[0], 100), date[1] - 1, date[2], fullHour, minute, second, millisecond), zone);
}

/** Epoch milliseconds; NaN for a date or zone that does not exist, and null for what is not written as a date. */
export function parseDate(text: string, orders: Convention<DateOrder>): number | null {
  if (text.length > LONGEST) return NaN;
  let match = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (match) return moment([Number(match[1]), Number(match[2]), Number(match[3])], match);
  if ((match = YEAR_LAST.exec(text))) return moment(inOrder(match, orders), match);
  if ((match = DAY_AND_NAME.exec(text)))
    return moment([fullYear(match[3]), monthNamed(match[2]), Number(match[1])], match);
  if ((match = NAME_AND_DAY.exec(text)))
    return moment([Number(match[3]), monthNamed(match[1]), Number(match[2])], match);
  return null;
}

/** Seconds, milliseconds, microseconds or nanoseconds: only one of them gives a time since 1990. */
export function fromEpoch(count: number): number {
  const micros = count < 1e11 ? count * 1e6 : count < 1e14 ? count * 1e3 : count < 1e17 ? count : count / 1e3;
  // Rounding first undoes the error of a binary fraction. The rest is cut off, as it is from a written time.
  return Math.floor(Math.round(micros) / 1e3);
}
