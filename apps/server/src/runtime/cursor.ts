import { CodedError } from '../errors';

export function badCursor(): CodedError {
  return new CodedError('invalid', 'invalid-cursor', 'Pass the `next` of the page before as the cursor.');
}

/** Reads the cursor of a list that is paged by position. */
export function offsetOf(cursor = '0'): number {
  if (!/^\d{1,9}$/.test(cursor)) throw badCursor();
  return Number(cursor);
}

/** A page of a list that only grows at its end. The cursor is a place in it, so later items move no page. */
export function newestFirst<Item>(
  all: readonly Item[],
  { cursor, limit }: { cursor?: string; limit: number },
  wanted: (item: Item) => boolean = () => true,
): { items: Item[]; next: string | null } {
  const listed = all
    .slice(0, cursor === undefined ? undefined : offsetOf(cursor))
    .filter(wanted)
    .reverse();
  const following = listed[limit];
  return { items: listed.slice(0, limit), next: following === undefined ? null : String(all.indexOf(following) + 1) };
}
