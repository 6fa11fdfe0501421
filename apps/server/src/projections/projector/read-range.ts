import { revisionAfter, type Append } from '#game/append';
import { StoreUnavailable, type EventStore } from '../../store/event-store';
import { STREAM_PAGE_EVENTS } from '../../store/read';

const PAGE = 300;

/** A stream's appends that start in `[from, to)`, less any that are damaged. */
export async function* readRange(store: EventStore, stream: string, from: number, to: number): AsyncGenerator<Append> {
  for (let revision = from, limit = PAGE; revision < to;) {
    let page: Append[];
    try {
      page = await store.readStream(stream, revision, Math.min(limit, to - revision), revision + STREAM_PAGE_EVENTS);
    } catch (error) {
      if (error instanceof StoreUnavailable) throw error;
      // One damaged append fails its whole page, so go on singly and step over it.
      if (limit === 1) revision += 1;
      limit = 1;
      continue;
    }
    yield* page.filter((append) => append.revision < to);
    const last = page.at(-1);
    if (!last) return;
    revision = revisionAfter(last);
  }
}
