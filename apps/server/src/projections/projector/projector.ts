import { LRUCache } from 'lru-cache';
import type { Append } from '#game/append';
import type { Game } from '#game/game';
import { reportedStream, streamCategory } from '#game/match-id';
import type { EventStore, Position } from '../../store/event-store';
import type { Projection } from '../projection';
import { revisions, snapshots } from '../storage/bookkeeping';
import type { Schema } from '../storage/prepare';
import type { Storage, Transaction } from '../storage/storage';
import { emptyFold, Fold, type Fault, type Folded } from './fold';
import { readRange } from './read-range';
import { projectReported } from './reported';
import { RowBuffer } from './row-buffer';

const CACHED_STREAMS = 10_000;
const EVENTS_PER_SNAPSHOT = 256;

/** The most appends that one call may bring: a transaction names each of their streams in one statement. */
export const MAX_BATCH = 10_000;
/** A batch that is worth applying at once: a larger one saves little, and holds more in memory. */
export const FULL_BATCH = 5000;

/** The stretch of the log that a batch covers in full. */
export interface Span {
  readonly after: Position | null;
  readonly upTo: Position;
}

/** Another process emptied the read models, so the log must be followed from their checkpoint again. */
export class Rewound extends Error {}

/** Another version of Kibitz, or a server with other games or on another log, has taken the read models over. */
export class Superseded extends Error {}

export interface ProjectorParts {
  readonly store: EventStore;
  readonly storage: Storage;
  readonly schema: Schema;
  readonly games: readonly Game[];
  readonly projections: readonly Projection[];
  /** Called once a batch is stored, with the events that were new in it. */
  onApplied(events: number, faults: readonly Fault[]): void;
}

interface Batch {
  readonly transaction: Transaction;
  readonly rows: RowBuffer;
  readonly faults: Fault[];
  events: number;
}

/** Applies appends to the read models exactly once, however often and in whatever order they are delivered. */
export class Projector {
  private readonly cache = new LRUCache<string, Folded>({ max: CACHED_STREAMS });
  /** By the category of their streams, or a reported game by its one stream. */
  private readonly games: ReadonlyMap<string, Game>;

  constructor(private readonly parts: ProjectorParts) {
    this.games = new Map(parts.games.map((game) => [game.reported ? reportedStream(game.id) : game.id, game]));
  }

  /** One transaction. It skips what is stored already, and reads from the log what a stream has missed. */
  async apply(appends: readonly Append[], span?: Span): Promise<void> {
    const { store, storage, schema } = this.parts;
    const byStream = this.group(appends);
    const { events, faults } = await storage.db.transaction().execute(async (transaction) => {
      await storage.lock(transaction, 'shared');
      const position = await this.position(transaction);
      if (span && !store.reaches(position, span.after)) throw new Rewound('The read models were emptied.');

      const batch: Batch = { transaction, rows: new RowBuffer(schema.tables), faults: [], events: 0 };
      const stored = await this.claim(transaction, [...byStream.keys()]);
      for (const [stream, own] of byStream) await this.applyStream(batch, stream, stored.get(stream) ?? 0, own);
      for (const [table, rows] of batch.rows.drain()) await storage.write(transaction, table, rows);
      if (span) await this.advance(transaction, span.upTo);
      return batch;
    });
    this.parts.onApplied(events, faults);
  }

  /** Everything in the log up to here is in the read models. */
  async position(db: Transaction = this.parts.storage.db): Promise<Position | null> {
    const stored = await db.selectFrom('projection_checkpoint').selectAll().executeTakeFirst();
    if (stored?.fingerprint !== this.parts.schema.fingerprint || stored.log_id !== this.parts.store.logId) {
      throw new Superseded(
        'The read models now belong to another version of Kibitz or of its games, or to another log.',
      );
    }
    return stored.position;
  }

  /** Says of each append whether `db` holds it, or has no use for it. */
  async holds(appends: readonly Append[], db: Transaction = this.parts.storage.db): Promise<boolean[]> {
    const byStream = this.group(appends);
    const stored = await storedRevisions(db, [...byStream.keys()]);
    return appends.map(({ stream, revision }) => !byStream.has(stream) || revision < (stored.get(stream) ?? 0));
  }

  private gameOf(stream: string): Game | undefined {
    return this.games.get(streamCategory(stream)) ?? this.games.get(stream);
  }

  private group(appends: readonly Append[]): Map<string, Append[]> {
    const byStream = new Map<string, Append[]>();
    for (const append of appends) {
      const own = byStream.get(append.stream);
      if (own) own.push(append);
      else if (this.gameOf(append.stream)) byStream.set(append.stream, [append]);
    }
    return byStream;
  }

  /** On PostgreSQL, touching each stream's row keeps other projectors off it until the transaction ends. */
  private async claim(transaction: Transaction, streams: string[]): Promise<Map<string, number>> {
    const { storage } = this.parts;
    if (storage.dialect === 'postgres') {
      const untouched = streams.toSorted().map((stream) => [stream, 0]);
      await storage.write(transaction, revisions, untouched);
    }
    return storedRevisions(transaction, streams);
  }

  private async applyStream(batch: Batch, stream: string, from: number, appends: readonly Append[]): Promise<void> {
    const game = this.gameOf(stream);
    if (!game || appends.every(({ revision }) => revision < from)) return;
    const revision = game.reported
      ? await projectReported(this.parts, batch, game, from, appends)
      : await this.foldStream(batch, game, stream, from, appends);
    batch.events += revision - from;
    batch.rows.put(revisions, { stream, revision });
  }

  /** Gives the revision that it reaches. */
  private async foldStream(
    batch: Batch,
    game: Game,
    stream: string,
    from: number,
    appends: readonly Append[],
  ): Promise<number> {
    const { rows } = batch;
    // A batch that fails leaves a state that is ahead of the stored revision, which the next one does not take.
    const cached = this.cache.get(stream);
    const folded = cached?.revision === from ? cached : await this.refold(batch, game, stream, from);
    const fold = this.fold(game, stream, folded, rows, (fault) => batch.faults.push(fault));
    for (const append of appends) {
      if (append.revision > folded.revision) await this.foldRange(fold, stream, folded.revision, append.revision);
      if (append.revision >= folded.revision) fold.add(append);
    }
    if (fold.settle()) this.cache.set(stream, folded);
    else this.cache.delete(stream);

    const due = Math.floor(folded.revision / EVENTS_PER_SNAPSHOT) > Math.floor(from / EVENTS_PER_SNAPSHOT);
    if (game.career && due) rows.put(snapshots, { stream, folded });
    return folded.revision;
  }

  private async foldRange(fold: Fold, stream: string, from: number, to: number): Promise<void> {
    for await (const append of readRange(this.parts.store, stream, from, to)) fold.add(append);
  }

  /** The stream as it stood at a revision. Its rows and faults were dealt with the first time. */
  private async refold({ transaction }: Batch, game: Game, stream: string, revision: number): Promise<Folded> {
    if (revision === 0) return emptyFold(game);
    const query = transaction.selectFrom('projection_snapshots').select('folded').where('stream', '=', stream);
    const folded = (game.career && parseSnapshot((await query.executeTakeFirst())?.folded)) ?? emptyFold(game);
    const fold = this.fold(game, stream, folded, new RowBuffer(this.parts.schema.tables), () => undefined);
    await this.foldRange(fold, stream, folded.revision, revision);
    folded.revision = revision;
    return folded;
  }

  private fold(game: Game, stream: string, folded: Folded, rows: RowBuffer, onFault: (fault: Fault) => void): Fold {
    const projections = this.parts.projections.filter((projection) => projection.serves(game));
    return new Fold(game, projections, stream, folded, rows, onFault);
  }

  private async advance(transaction: Transaction, upTo: Position): Promise<void> {
    const query = transaction.selectFrom('projection_checkpoint').select('position');
    const locked = this.parts.storage.dialect === 'postgres' ? query.forUpdate() : query;
    const { position } = await locked.executeTakeFirstOrThrow();
    if (this.parts.store.reaches(position, upTo)) return;
    await transaction.updateTable('projection_checkpoint').set({ position: upTo }).execute();
  }
}

async function storedRevisions(db: Transaction, streams: string[]): Promise<Map<string, number>> {
  if (streams.length === 0) return new Map();
  const rows = await db.selectFrom('projection_revisions').selectAll().where('stream', 'in', streams).execute();
  return new Map(rows.map(({ stream, revision }) => [stream, revision]));
}

/** A snapshot only saves time, so a damaged one is as good as none. */
function parseSnapshot(text: string | undefined): Folded | undefined {
  try {
    const folded = JSON.parse(text ?? '') as Folded;
    return Number.isInteger(folded.revision) && folded.open && folded.memories ? folded : undefined;
  } catch {
    return undefined;
  }
}
