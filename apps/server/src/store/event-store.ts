import type { Append } from '#game/append';

/** A place in the whole log. Opaque outside its adapter, and meaningful only with that log's id. */
export type Position = string;

export interface LoggedAppend extends Append {
  readonly position: Position;
}

/** Every adapter refuses more than this, since KurrentDB takes at most 1 MiB. */
export const MAX_APPEND_BYTES = 900 * 1024;

/** An append may hold hundreds of events, so a page of the log ends early once it has this many. */
export function eventsPerPage(limit: number): number {
  return 4 * Math.max(limit, 1000);
}

export function countEvents(appends: readonly Append[]): number {
  return appends.reduce((sum, { events }) => sum + events.length, 0);
}

/** The stream is not at the revision that the append named. Nothing was written. */
export class RevisionConflict extends Error {
  constructor({ stream, revision }: Append) {
    super(`${stream} is not at revision ${revision}.`);
  }
}

/** The store cannot be read or written now. Nothing was written. */
export class StoreUnavailable extends Error {}

/** The disk is full. Nothing was written. */
export class StoreFull extends StoreUnavailable {}

/** The append may or may not have been stored; the same command, sent again, finds out. */
export class OutcomeUnknown extends Error {}

export class AppendTooLarge extends Error {}

export interface Subscription {
  /** Resolves once the handler has returned for the last time. */
  close(): Promise<void>;
}

/** Asked of a new append before it is unpacked, with the audience that its writer named. */
export type Wants = (stream: string, audience: readonly string[]) => boolean;

export interface Subscriber {
  /** Lets the store leave out what is of no use. It may deliver that all the same. */
  readonly wants?: Wants;
  /** Gets whole appends in log order, one batch at a time. A batch that it fails on comes again. */
  onAppends(appends: readonly LoggedAppend[]): void | Promise<void>;
  /** Told of each failure, the handler's or the store's, after which the subscription resumes. */
  onError(error: unknown): void;
}

/** The event log. One contract suite holds every adapter to this. */
export abstract class EventStore {
  /** Made with the log, so that a checkpoint or snapshot can tell which log it belongs to. */
  abstract readonly logId: string;

  /** False where `append` ignores its `audience`, which then need not be worked out. */
  readonly usesAudience: boolean = false;

  /**
   * Stores all of the events at exactly `append.revision`, or none, and resolves once they are durable.
   * Sending the same events at the same revision again succeeds without writing.
   * `audience` names the players whom it concerns. It is for subscribers' `wants`, and is not stored.
   */
  abstract append(append: Append, audience?: readonly string[]): Promise<void>;

  /**
   * Up to `limit` whole appends that start at or after `fromRevision`; fewer means the stream's end.
   * A missing stream reads as empty, and a revision inside an append skips the rest of that append.
   * With `before`, it may also stop short of appends that start at or after that revision.
   */
  abstract readStream(stream: string, fromRevision: number, limit: number, before?: number): Promise<Append[]>;

  /** Up to `limit` whole appends and about `eventsPerPage`, after a position or from the start; none means the log's end. */
  abstract readAll(after: Position | null, limit: number): Promise<LoggedAppend[]>;

  /** The position of the last append; null for an empty log. */
  abstract head(): Promise<Position | null>;

  /** Negative when `a` comes before `b`. */
  abstract compare(a: Position, b: Position): number;

  /** Roughly how much of the log up to `end` lies before `position`, from 0 to 1, for showing progress. */
  abstract shareBefore(position: Position, end: Position): number;

  /** Whether `position` is at or past `goal`. Null is the start of the log. */
  reaches(position: Position | null, goal: Position | null): boolean {
    return goal === null || (position !== null && this.compare(position, goal) >= 0);
  }

  /** Follows the log from after a position. It skips nothing that is wanted, and resumes by itself. */
  abstract subscribe(after: Position | null, subscriber: Subscriber): Subscription;

  /** The revision of the accounts that was last noted beside the events; 0 when none was. */
  abstract accountsRevision(): Promise<number>;

  /** It is no event: it has no position, and is neither followed nor exported. */
  abstract noteAccountsRevision(revision: number): Promise<void>;

  /** Ends its subscriptions too. */
  abstract close(): Promise<void>;
}
