import { DAY } from '#game/time';
import { CodedError } from '../errors';

/** Epoch milliseconds, both ends included. */
export interface Period {
  readonly from?: number;
  readonly to?: number;
}

/** A date stands for the whole of that day in UTC. */
export function periodOf(given: { readonly from?: string; readonly to?: string }): Period {
  const from = given.from === undefined ? undefined : Date.parse(given.from);
  const to = given.to === undefined ? undefined : Date.parse(given.to) + (given.to.includes('T') ? 0 : DAY - 1);
  if (from !== undefined && to !== undefined && from > to) {
    throw new CodedError('invalid', 'invalid-query', 'The period ends before it starts: from is later than to.');
  }
  return { from, to };
}
