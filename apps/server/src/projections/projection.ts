import type { Append, MatchStatus } from '#game/append';
import type { Game, GameTypes } from '#game/game';
import type { Transaction } from './storage/storage';
import type { RowOf, Table } from './table';

export interface Rows {
  /** Inserts the row, or merges it into the one with the same key. Throws at a value that its column cannot hold. */
  put<T extends Table>(table: T, row: RowOf<T>): void;
}

/** The rows of a reported game come from its one stream alone, so they may be read and deleted too. */
export interface ReportedRows extends Rows {
  readonly db: Transaction;
  /** Writes what has been put. */
  flush(): Promise<void>;
  /** Reports an append that cannot be projected, so that it does not hold up all the others. */
  fault(error: unknown): void;
}

/** One accepted command of a match, secrets included. The start is `seq` 0. */
export interface MatchStep<T extends GameTypes = GameTypes> {
  readonly game: Game<T>;
  readonly matchId: string;
  readonly seq: number;
  readonly startedAt: number;
  readonly at: number;
  /** Only for a step that was played offline: a device's word for when, or null. Never reward or rank by it. */
  readonly claimedAt?: number | null;
  /** Only at the start of a match in an experiment's arm: the experiment's id. */
  readonly experiment?: string;
  readonly actor: string;
  /** In today's schema. */
  readonly events: readonly T['event'][];
  /** Null at the start. */
  readonly before: T['match'] | null;
  readonly after: T['match'];
  readonly status: MatchStatus;
  /** True for the one step that finished the match. */
  readonly ended: boolean;
}

/** All that one command wrote to a player's career, or one step of an attempt that was played offline. */
export interface CareerChange<T extends GameTypes = GameTypes> {
  readonly game: Game<T>;
  readonly playerId: string;
  /** Of the first event; with an event's index added, a key for that event within the career. */
  readonly revision: number;
  readonly at: number;
  /** In order and in today's schema, those outside any match included. */
  readonly events: readonly { readonly event: T['event']; readonly matchId: string | null }[];
  readonly before: T['career'];
  readonly after: T['career'];
  readonly steps: readonly MatchStep<T>[];
}

/**
 * Turns play into rows. Each stream arrives in order, and streams in any order, so a row that several streams share
 * may only `sum`, `min` or `max`. Hooks are synchronous and read nothing: what they must
 * remember is their `Tally` (per match) or `Memory` (per career), which are plain JSON and may be changed in place.
 */
export interface Projection<T extends GameTypes = GameTypes, Tally = unknown, Memory = unknown> {
  readonly name: string;
  /** Raise it when the same events would give other rows. A change to a table is noticed without it. */
  readonly version: number;
  serves(game: Game): boolean;
  readonly tables: readonly Table[];

  /** Each step of each match. What it returns comes back with the match's next step. */
  onStep?(step: MatchStep<T>, rows: Rows, tally: Tally | undefined): Tally;
  /** A match's latest step, once a batch: the cheap place for rows that say how a match stands now. */
  onLatest?(step: MatchStep<T>, rows: Rows, tally: Tally): void;
  /** Each append to a career, after `onStep`. What it returns comes back with the career's next append. */
  onCareer?(change: CareerChange<T>, rows: Rows, memory: Memory | undefined): Memory;
  /** In place of the others, for a reported game: a batch's appends, in order. */
  onReported?(game: Game, appends: AsyncIterable<Append>, rows: ReportedRows): Promise<void>;
}
