import { z } from 'zod';
import { isRecord, quotable } from '#game/file-fields';
import { quote } from '#game/issue-words';

// The values of an old save, in the forms that browsers, editors and spreadsheets leave them in.

const MAX_COUNT = 1_000_000_000;
const DIGITS = /^\s*\d{1,10}\s*$/;

function tidy(key: string): string {
  return key.trim().toLowerCase();
}

/** An object with its keys trimmed and in lower case; anything else as it is. */
export function withTidyKeys(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [tidy(key), field]));
}

/** Names two keys that tidying would make one, if there are any. */
export function repeatedKey(value: unknown): string | null {
  const seen = new Map<string, string>();
  for (const key of isRecord(value) ? Object.keys(value) : []) {
    const first = seen.get(tidy(key));
    if (first !== undefined) return `${quote(first)} and ${quote(key)} are the same key. Keep one.`;
    seen.set(tidy(key), key);
  }
  return null;
}

/** Null and blank text mean the same as a missing key. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  const isBlank = (value: unknown): boolean => value === null || (typeof value === 'string' && value.trim() === '');
  return z.preprocess((value) => (isBlank(value) ? undefined : value), schema.optional()).optional();
}

const countError = `expected a whole number from 0 to ${MAX_COUNT}`;

export const count = quotable(z.int(countError).min(0, countError).max(MAX_COUNT, countError));

const timeError = 'expected epoch milliseconds';

export const time = quotable(z.int(timeError).min(0, timeError));

export const flag = z.union(
  [z.boolean(), z.string().trim().pipe(z.stringbool()), z.literal([0, 1]).transform(Boolean)],
  'expected true or false',
);

/** The level numbers of `lh`. The words found in them belong to other layouts. */
export const solvedLevels = z.unknown().transform((value, context) => {
  if (Array.isArray(value) && value.length === 0) return [];
  const keys = isRecord(value) ? Object.keys(value) : null;
  const stranger = keys?.find((key) => !DIGITS.test(key) || Number(key) > MAX_COUNT);
  if (keys && stranger === undefined) return keys.map(Number);
  const message = keys
    ? `${quote(stranger ?? '')} is not a level's number`
    : 'expected an object with a key for each solved level';
  context.issues.push({ code: 'custom', input: null, message });
  return z.NEVER;
});
