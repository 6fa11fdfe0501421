import type { AnyMove } from './shapes';

// The solver's notes and the dashboard word a game's own moves and facts alike.

/** `edgeMine`, `EdgeMine` and `edge-mine` all give "Edge mine". */
export function sentenceCase(name: string): string {
  const words = name.replace(/(?<=[a-z0-9])(?=[A-Z])|[-_]+/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Any JSON value, within a sentence. Text stays as it was written. */
export function describeValue(value: unknown): string {
  if (value === null || value === undefined) return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return String(Number(value.toFixed(3)));
  if (Array.isArray(value)) return value.map(describePart).join(', ') || 'none';
  return typeof value === 'object' ? describeFields(value) : (value as string);
}

function describePart(value: unknown): string {
  return typeof value === 'object' && value !== null ? `(${describeValue(value)})` : describeValue(value);
}

function describeFields(fields: object): string {
  return Object.entries(fields)
    .map(([name, value]) => `${sentenceCase(name).toLowerCase()} ${describePart(value)}`)
    .join(', ');
}

/** Such as "Round won: winner 2". */
export function describeFact({ type, ...fields }: AnyMove): string {
  return [sentenceCase(type), describeFields(fields)].filter(Boolean).join(': ');
}

/** Such as "Pass", "Push left", "Press cell 4" or "Jump: from 1, to 3". */
export function describeMove(move: AnyMove): string {
  const { type, ...input } = move;
  const [field, another] = Object.entries<unknown>(input);
  if (!field || another) return describeFact(move);
  // A lone word says enough without its field's name, and "Bid bid 3" would stutter.
  const bare = typeof field[1] === 'string' || field[0] === type;
  return `${sentenceCase(type)} ${bare ? describeValue(field[1]) : describeFields(input)}`;
}

export function countMoves(count: number): string {
  return count === 1 ? '1 move' : `${count} moves`;
}
