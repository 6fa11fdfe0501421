import { z } from 'zod';

// The values of an old save, in the forms that browsers, editors and spreadsheets leave them in.

const MAX_COUNT = 1_000_000_000;
const DIGITS = /^\s*\d{1,10}\s*$/;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An object with its keys trimmed and in lower case; anything else as it is. */
export function withTidyKeys(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key.trim().toLowerCase(), field]));
}

/** Null and blank text mean the same as a missing key. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  const isBlank = (value: unknown): boolean => value === null || (typeof value === 'string' && value.trim() === '');
  return z.preprocess((value) => (isBlank(value) ? undefined : value), schema.optional()).optional();
}

const countError = `expected a whole number from 0 to ${MAX_COUNT}`;

export const count = z.preprocess(
  (value) => (typeof value === 'string' && DIGITS.test(value) ? Number(value) : value),
  z.int(countError).min(0, countError).max(MAX_COUNT, countError),
);

export const flag = z.union(
  [z.boolean(), z.string().trim().pipe(z.stringbool()), z.literal([0, 1]).transform(Boolean)],
  'expected true or false',
);

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR_FIRST = /^(?<year>\d{4})[-/](?<month>\d\d?)[-/](?<day>\d\d?)(?:[t ]\d\d?:.{2,20})?$/;
/** As `Date.toDateString` writes it. */
const WEEKDAY_FIRST = /^[a-z]{3} (?<month>[a-z]{3}) (?<day>\d\d?) (?<year>\d{4})$/;

/** Takes only forms that have one meaning, which 01/02/2026 has not. */
export const date = z
  .string()
  .transform((text) => {
    const tidy = text.trim().toLowerCase();
    const { year, month = '', day = '' } = (YEAR_FIRST.exec(tidy) ?? WEEKDAY_FIRST.exec(tidy))?.groups ?? {};
    const monthNumber = String(MONTHS.indexOf(month) + 1 || month);
    return `${year}-${monthNumber.padStart(2, '0')}-${day.padStart(2, '0')}`;
  })
  .pipe(z.iso.date('expected a date such as 2026-01-31'));

/** The level numbers of `lh`. The words found in them belong to other layouts. */
export const solvedLevels = z.unknown().transform((value, context) => {
  if (Array.isArray(value) && value.length === 0) return [];
  const keys = isRecord(value) ? Object.keys(value) : null;
  const stranger = keys?.find((key) => !DIGITS.test(key) || Number(key) > MAX_COUNT);
  if (keys && stranger === undefined) return keys.map(Number);
  const message = keys
    ? `${JSON.stringify(stranger?.slice(0, 20))} is not a level's number`
    : 'expected an object with a key for each solved level';
  context.issues.push({ code: 'custom', input: null, message });
  return z.NEVER;
});
