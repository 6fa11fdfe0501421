import type { z } from 'zod';

const MAX_KEYS_NAMED = 5;

const TYPES: Partial<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

const FORMATS: Partial<Record<string, string>> = {
  date: 'a date such as 2026-01-31',
  datetime: 'a date with a time and its zone',
  url: 'a web address',
};

/** Quotes a piece of a file for a message: short, and with what cannot be seen spelled out. */
export function quote(text: string): string {
  const spell = (mark: string): string => `<U+${mark.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;
  return `"${text.slice(0, 60).replace(/(?! )[\p{C}\p{Z}]/gu, spell)}"`;
}

export function counted(count: number, noun = '', plural = noun && `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`.trimEnd();
}

function oneOf(values: readonly unknown[]): string {
  return `must be ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(values.map(String))}`;
}

function bound(words: string, limit: number | bigint, origin: string): string {
  const amount = `${words} ${limit.toLocaleString('en')}`;
  const plural = limit === 1 ? '' : 's';
  if (origin === 'string') return `must be ${amount} character${plural}`;
  return origin === 'array' ? `must hold ${amount} item${plural}` : `must be ${amount}`;
}

function predicate(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined && issue.code !== 'custom') return 'is missing';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPES[issue.expected] ?? 'something else'}`;
    case 'too_big':
      return bound(issue.exact ? 'exactly' : issue.inclusive ? 'at most' : 'less than', issue.maximum, issue.origin);
    case 'too_small':
      if (issue.minimum === 1 && ['string', 'array'].includes(issue.origin)) return 'must not be empty';
      return bound(issue.exact ? 'exactly' : issue.inclusive ? 'at least' : 'more than', issue.minimum, issue.origin);
    case 'not_multiple_of':
      return `must be a multiple of ${issue.divisor}`;
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_format':
      return FORMATS[issue.format] ? `must be ${FORMATS[issue.format]}` : 'is not written in a form that can be read';
    case 'unrecognized_keys':
      return `has no field called ${issue.keys.slice(0, MAX_KEYS_NAMED).map(quote).join(' or ')}`;
    case 'invalid_union': {
      if (Array.isArray(issue.options)) return oneOf(issue.options);
      const ways = issue.errors.flatMap(([first]) => (first?.path.length === 0 ? [first.message] : []));
      return [...new Set(ways)].join(', or ') || 'is not in a form that can be read';
    }
    default:
      return 'is not allowed';
  }
}

/** Words the issues for which a schema has no message of its own: `schema.safeParse(input, PLAIN_WORDS)`. */
export const PLAIN_WORDS = { error: predicate } as const;
