import { describeThrow } from '../loader/load-error';
import type { Fault } from '../projections/projector/fold';
import { FULL_BATCH } from '../projections/projector/projector';
import type { Schema } from '../projections/storage/prepare';
import type { Where } from '../projections/storage/storage';
import type { EventStore, Position } from '../store/event-store';
import { logPages, type LogReader } from '../store/read';
import { openProjector } from './open-projector';

export function describeFault({ stream, matchId, source, error }: Fault): string {
  return `${matchId ?? stream} (${source}): ${describeThrow(error)}`;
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
    let after: Position | null = null;
    for await (const appends of logPages(reader, { pageSize: FULL_BATCH })) {
      const upTo = appends.at(-1)?.position ?? '';
      await projector.apply(appends, { after, upTo });
      after = upTo;
      for (const append of appends) events += append.events.length;
      report.progress(events);
    }
  } finally {
    await storage.db.destroy();
  }
  return { events, schema };
}
