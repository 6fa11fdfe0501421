import { z } from 'zod';
import { quote } from '#game/issue-words';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const LONGEST = 100;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+/;
const TIME = /(t|,? +(at )?)\d\d?:\d\d.*$/;
const ORDINAL = /(?<=\d)(st|nd|rd|th)\b/;

function monthOf(part: string): string {
  const named = part.length >= 3 ? MONTHS.findIndex((month) => month.startsWith(part)) + 1 : 0;
  return String(named || part);
}

/** Every real date that the text could mean. A year has four digits, and after it the month comes first. */
function readings(text: string): string[] {
  const parts = text
    .trim()
    .toLowerCase()
    .replace(WEEKDAY, '')
    .replace(TIME, '')
    .replace(ORDINAL, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .split(/[-/.,\s]+/);
  if (parts.length !== 3) return [];
  const [first, second, third] = parts as [string, string, string];
  const spell = (year: string, month: string, day: string): string =>
    `${year}-${monthOf(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
  const dates = [spell(first, second, third), spell(third, second, first), spell(third, first, second)];
  return [...new Set(dates)].filter((one) => z.iso.date().safeParse(one).success);
}

/** Takes a date that can be read only one way, which 01/02/2026 cannot. */
export const date = z.string().transform((text, context) => {
  const [one, other] = text.length > LONGEST ? [] : readings(text);
  if (one && !other) return one;
  const why = other ? `${quote(text)} could be ${one} or ${other}` : `found ${quote(text)}`;
  context.addIssue(`expected a date such as 2026-01-31, but ${why}`);
  return z.NEVER;
});
