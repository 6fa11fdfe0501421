import { revisionAfter, type Append } from '#game/append';
import type { Game } from '#game/game';
import { reportedStream } from '#game/match-id';
import type { EventStore } from '../../store/event-store';
import { isUnreadable } from '../../store/packed';
import type { Projection, ReportedRows } from '../projection';
import type { Schema } from '../storage/prepare';
import type { Storage, Transaction } from '../storage/storage';
import type { Fault } from './fold';
import { readRange } from './read-range';
import { RowBuffer } from './row-buffer';

interface Parts {
  readonly store: EventStore;
  readonly storage: Storage;
  readonly schema: Schema;
  readonly projections: readonly Projection[];
}

/** Projects a reported game's stream from a revision through `appends`, and gives the revision that it reaches. */
export async function projectReported(
  { store, storage, schema, projections }: Parts,
  { transaction, faults }: { transaction: Transaction; faults: Fault[] },
  game: Game,
  from: number,
  appends: readonly Append[],
): Promise<number> {
  const stream = reportedStream(game.id);
  const buffer = new RowBuffer(schema.tables);
  const rows: ReportedRows = {
    db: transaction,
    put: (table, row) => buffer.put(table, row),
    fault: (error) => faults.push({ stream, matchId: null, source: 'reported', error }),
    async flush() {
      for (const [table, values] of buffer.drain()) await storage.write(transaction, table, values);
    },
  };
  let revision = from;
  async function* inOrder(): AsyncGenerator<Append> {
    for (const append of appends) {
      yield* readRange(store, stream, revision, append.revision);
      if (append.revision < revision) continue;
      revision = revisionAfter(append);
      const error = isUnreadable(append) && new Error(`The append at revision ${append.revision} is damaged.`);
      if (error) faults.push({ stream, matchId: null, source: 'log', error });
      else yield append;
    }
  }
  const projection = projections.find((each) => each.onReported && each.serves(game));
  await projection?.onReported?.(game, inOrder(), rows);
  await rows.flush();
  return revision;
}
