import { setImmediate as nextTurn } from 'node:timers/promises';
import { revisionAfter, type Append } from '#game/append';
import type { EventStore, LoggedAppend, Position } from './event-store';

const STREAM_PAGE = 200;
/** An offline attempt is one append of up to 2,000 events. With 100 of them to a page, a replay held play for 500 ms. */
export const STREAM_PAGE_EVENTS = 1000;
const LOG_PAGE = 1000;

export type LogReader = Pick<EventStore, 'head' | 'reaches' | 'readAll'>;

/** A stream from a revision on. It yields to other work between pages, so a long one stalls nobody. */
export async function* streamPages(store: EventStore, stream: string, fromRevision = 0): AsyncGenerator<Append[]> {
  for (let revision = fromRevision; ; await nextTurn()) {
    const before = revision + STREAM_PAGE_EVENTS;
    const page = await store.readStream(stream, revision, STREAM_PAGE, before);
    const last = page.at(-1);
    if (!last) return;
    yield page;
    revision = revisionAfter(last);
    if (page.length < STREAM_PAGE && revision < before) return;
  }
}

interface Range {
  readonly after?: Position | null;
  /** By default, where the log ends when the reading begins: a busy log has no end to wait for. */
  readonly upTo?: Position | null;
  readonly pageSize?: number;
}

/** The log, a page at a time. */
export async function* logPages(
  log: LogReader,
  { after = null, upTo, pageSize = LOG_PAGE }: Range = {},
): AsyncGenerator<LoggedAppend[]> {
  const head = upTo === undefined ? await log.head() : upTo;
  for (let position = after; !log.reaches(position, head); await nextTurn()) {
    const read = await log.readAll(position, pageSize);
    const page = read.slice(0, read.findLastIndex((append) => log.reaches(head, append.position)) + 1);
    const last = page.at(-1);
    if (!last) return;
    yield page;
    position = last.position;
  }
}
