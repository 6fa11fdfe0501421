import type { z } from 'zod';
import { PLAIN_WORDS } from './issue-words';

/** What kind of "no" this is. The server maps each kind to an HTTP status. */
export type RefusalKind = 'invalid' | 'forbidden' | 'missing' | 'conflict';

export interface Refusal {
  readonly ok: false;
  readonly kind: RefusalKind;
  /** Stable and kebab-case: programs branch on it. */
  readonly code: string;
  /** A sentence that a person can act on. */
  readonly detail: string;
  /** Of several moves that were sent together, the first that is refused. */
  readonly move?: RefusedMove;
}

export interface RefusedMove {
  /** From 0. */
  readonly index: number;
  /** The code that the move would have been refused with alone. */
  readonly reason: string;
}

/** A refusal whose `detail` may tell a secret. Anyone but the designer then gets `publicDetail`. */
export interface GuardedRefusal extends Refusal {
  readonly publicDetail?: string;
}

export type Result<Value> = { readonly ok: true; readonly value: Value } | Refusal;

/**
 * How a game on the bare contract says yes.
 *
 * @example
 * decide: (_, { number }) => accept([{ type: 'Guessed', number }]),
 */
export function accept<Value>(value: Value): Result<Value> {
  return { ok: true, value };
}

/**
 * How it says no. The default kind suits a well-formed command that the state of play does not allow.
 *
 * @example
 * if (match.found) return refuse('match-finished', 'This match is over.');
 */
export function refuse(code: string, detail: string, kind: RefusalKind = 'conflict'): Refusal {
  return { ok: false, kind, code, detail };
}

const MAX_ISSUES_NAMED = 5;

/** Turns unchecked input into a valid value, or into a refusal that names the fields at fault. */
export function check<Value>(schema: z.ZodType<Value>, input: unknown, code: string): Result<Value> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return accept(parsed.data);
  // Only a failure is read again for its wording, since a parse with options takes three times as long.
  const { issues } = schema.safeParse(input, PLAIN_WORDS).error ?? parsed.error;
  const named = issues.slice(0, MAX_ISSUES_NAMED).map(({ path, message }) =>
    // Where no field is at fault, a message that begins with its verb needs a subject.
    path.length > 0 ? `${path.join('.')}: ${message}` : message.replace(/^(?=(is|has|must) )/, 'What was sent '),
  );
  if (issues.length > named.length) named.push(`and ${issues.length - named.length} more`);
  return refuse(code, named.join('; '), 'invalid');
}

/** For callers to whom a refusal is a bug, such as simulated players and tests. */
export function unwrap<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new Error(`${result.code}: ${result.detail}`);
  return result.value;
}
