import { isRecord } from '#game/file-fields';
import { formatNumber, sentenceCase } from '@/ui/format';

export const lowerCase = (name: string): string => sentenceCase(name).toLowerCase();

/** Any JSON value, within a sentence. Text stays as it was written. */
export function valueInWords(value: unknown): string {
  if (value === null || value === undefined) return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return Number.isInteger(value) ? String(value) : formatNumber(value, 3);
  if (Array.isArray(value)) return value.map(nestedInWords).join(', ') || 'none';
  return isRecord(value) ? fieldsInWords(value) : (value as string);
}

function nestedInWords(value: unknown): string {
  return typeof value === 'object' && value !== null ? `(${valueInWords(value)})` : valueInWords(value);
}

function fieldsInWords(fields: object): string {
  return Object.entries(fields)
    .map(([name, value]) => `${lowerCase(name)} ${nestedInWords(value)}`)
    .join(', ');
}

/** A move: "Press cell 4", "Push left", "Pass", "Jump: from 1, to 3". */
export function inWords({ type, ...fields }: { readonly type: string }): string {
  const name = sentenceCase(type);
  const entries = Object.entries<unknown>(fields);
  const [field, value] = entries[0] ?? [];
  // A lone word says enough without its field's name, and "Bid bid 3" would stutter.
  const bare = entries.length === 1 && (typeof value === 'string' || field === type);
  if (entries.length > 1) return eventInWords({ type, ...fields });
  return `${name} ${bare ? valueInWords(value) : fieldsInWords(fields)}`.trim();
}

/** An event that has no wording of its own: "Round won: winner 2". */
export function eventInWords({ type, ...fields }: { readonly type: string }): string {
  return [sentenceCase(type), fieldsInWords(fields)].filter(Boolean).join(': ');
}
