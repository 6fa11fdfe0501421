import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Fault } from '../projections/projector/fold';
import { FULL_BATCH } from '../projections/projector/projector';
import type { Schema } from '../projections/storage/prepare';
import type { Where } from '../projections/storage/storage';
import type { EventStore, LoggedAppend, Position } from '../store/event-store';
import { openProjector } from './open-projector';

export interface Batch {
  readonly appends: LoggedAppend[];
  readonly after: Position | null;
  readonly upTo: Position;
}

export type LogReader = Pick<EventStore, 'head' | 'compare' | 'readAll'>;

/** The log after a position, as far as it reached when this began: a busy cluster's log has no end to wait for. */
export async function* batchesOf(store: LogReader, from: Position | null = null): AsyncGenerator<Batch> {
  const head = await store.head();
  for (let after = from; head !== null && (after === null || store.compare(after, head) < 0);) {
    const appends = await store.readAll(after, FULL_BATCH);
    const upTo = appends.at(-1)?.position;
    if (upTo === undefined) return;
    yield { appends, after, upTo };
    after = upTo;
  }
}

export function describeFault({ stream, matchId, source, error }: Fault): string {
  return `${matchId ?? stream} (${source}): ${error instanceof Error ? error.message : String(error)}`;
}

export interface Report {
  progress(events: number): void;
  problem(text: string): void;
}

/** Empties the read models and projects all that `reader` gives. Projectors that are running meanwhile join in. */
export async function projectLog(
  where: Where,
  store: EventStore,
  report: Report,
  reader: LogReader = store,
): Promise<{ events: number; schema: Schema }> {
  const { projector, storage, schema } = await openProjector(where, {
    store,
    emptyBecause: 'a rebuild was asked for',
    onApplied: (_, faults) => faults.forEach((fault) => report.problem(describeFault(fault))),
  });
  let events = 0;
  try {
    for await (const { appends, ...span } of batchesOf(reader)) {
      await projector.apply(appends, span);
      for (const append of appends) events += append.events.length;
      report.progress(events);
      await nextTurn();
    }
  } finally {
    await storage.db.destroy();
  }
  return { events, schema };
}
