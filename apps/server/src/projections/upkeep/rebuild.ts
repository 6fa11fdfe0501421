import type { EventStore, LoggedAppend, Position } from '../../store/event-store';
import type { Fault } from '../projector/fold';
import { openProjector } from '../projector/open-projector';
import { FULL_BATCH } from '../projector/projector';
import type { Where } from '../storage/storage';

export interface Batch {
  readonly appends: LoggedAppend[];
  readonly after: Position | null;
  readonly upTo: Position;
}

/** The log after a position, as far as it reached when this began: a busy cluster's log has no end to wait for. */
export async function* batchesOf(store: EventStore, from: Position | null = null): AsyncGenerator<Batch> {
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

/** Empties the read models and projects the whole log. Projectors that are running meanwhile join in. */
export async function rebuild(where: Where, store: EventStore, report: Report): Promise<{ events: number }> {
  const { projector, storage } = await openProjector(where, {
    store,
    emptyBecause: 'a rebuild was asked for',
    onApplied: (_, faults) => faults.forEach((fault) => report.problem(describeFault(fault))),
  });
  let events = 0;
  try {
    for await (const { appends, ...span } of batchesOf(store)) {
      await projector.apply(appends, span);
      for (const append of appends) events += append.events.length;
      report.progress(events);
    }
  } finally {
    await storage.db.destroy();
  }
  return { events };
}
