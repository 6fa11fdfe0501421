import { CodedError } from '../errors';

export function badCursor(): CodedError {
  return new CodedError('invalid', 'invalid-cursor', 'Pass the `next` of the page before as the cursor.');
}

/** Reads the cursor of a list that is paged by position. */
export function offsetOf(cursor = '0'): number {
  if (!/^\d{1,9}$/.test(cursor)) throw badCursor();
  return Number(cursor);
}
