import { z } from 'zod';
import { quote } from './issue-words';

// What every file that a designer writes has in common: levels, saves and rules.

const MAX_KEYS_NAMED = 10;
/** Not 1.000, which is a thousand in much of the world. */
const NUMBER = /^(?![-+]?[1-9]\d{0,2}\.\d{3}$)[-+]?\d{1,16}(\.\d+)?$/;
/** Control characters, halves of characters, and the marks that reverse the text around them. */
const CONTROL = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/u;
const INVISIBLE = /^[\s\p{Default_Ignorable_Code_Point}]+$/u;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The number that a text such as "7" spells; any other value as it is. */
export function unquoted(value: unknown): unknown {
  return typeof value === 'string' && NUMBER.test(value.trim()) ? Number(value) : value;
}

/** A number that may stand in quotes. */
export function quotable(schema: z.ZodType<number>): z.ZodType<number> {
  return z.preprocess(unquoted, schema);
}

/** A check for text that people will see. `allowed` matches the control characters that may stay. */
export function printable(allowed?: RegExp): z.core.$ZodCheck<string> {
  return z.superRefine((text: string, context) => {
    const [found] = CONTROL.exec(allowed ? text.replace(allowed, '') : text) ?? [];
    if (found) context.addIssue(`holds a control character, ${quote(found)}; remove it`);
    else if (INVISIBLE.test(text)) context.addIssue('has no character that can be seen');
  });
}

/** The paths of the keys, at any depth, that `given` has and a schema left out of `read`. */
export function extraKeys(given: unknown, read: unknown, prefix = ''): string[] {
  if (typeof given !== 'object' || typeof read !== 'object' || !given || !read) return [];
  return Object.entries(given).flatMap(([key, value]) =>
    Object.hasOwn(read, key) ? extraKeys(value, read[key as keyof object], `${prefix}${key}.`) : [prefix + key],
  );
}

/** A report's lines for the keys that `what`, such as "a level", does not have. One that every item has is named once. */
export function warnOfKeys(fileName: string, paths: readonly string[], what: string): string[] {
  const kinds = new Map<string, { path: string; count: number }>();
  for (const path of paths) {
    const kind = path.replace(/(?<=^|\.)\d+\./g, '');
    const { path: first = path, count = 0 } = kinds.get(kind) ?? {};
    kinds.set(kind, { path: first, count: count + 1 });
  }
  const lines = [...kinds.values()].slice(0, MAX_KEYS_NAMED).map(({ path, count }) => {
    return `${quote(path)} is no field of ${what}; ignored${count > 1 ? `, in ${count} places` : ''}.`;
  });
  if (kinds.size > lines.length) lines.push(`${kinds.size - lines.length} more unknown fields; ignored.`);
  return lines.map((line) => `${fileName}: ${line}`);
}
