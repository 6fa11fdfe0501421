import { setImmediate as nextTurn } from 'node:timers/promises';
import { revisionAfter, type Append } from '#game/append';
import type { EventStore, LoggedAppend, Position } from './event-store';

const STREAM_PAGE = 200;
const LOG_PAGE = 1000;

/** A stream from a revision on. It yields to other work between pages, so a long one stalls nobody. */
export async function* streamPages(store: EventStore, stream: string, fromRevision = 0): AsyncGenerator<Append[]> {
  for (let revision = fromRevision; ; await nextTurn()) {
    const page = await store.readStream(stream, revision, STREAM_PAGE);
    const last = page.at(-1);
    if (!last) return;
    yield page;
    if (page.length < STREAM_PAGE) return;
    revision = revisionAfter(last);
  }
}

/** The whole log after a position, a page at a time. */
export async function* logPages(store: EventStore, after: Position | null = null): AsyncGenerator<LoggedAppend[]> {
  for (let position = after; ; await nextTurn()) {
    const page = await store.readAll(position, LOG_PAGE);
    const last = page.at(-1);
    if (!last) return;
    yield page;
    position = last.position;
  }
}
