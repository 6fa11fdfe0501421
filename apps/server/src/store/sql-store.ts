import { revisionAfter, type Append } from '#game/append';
import {
  EventStore,
  RevisionConflict,
  StoreUnavailable,
  type LoggedAppend,
  type Position,
  type Subscriber,
  type Subscription,
} from './event-store';
import { logged, packBody, type NewRow } from './packed';
import { Subscriptions } from './subscriptions';

/** An append that waits for the next shared commit. */
export interface Pending {
  readonly append: Append;
  readonly row: NewRow;
  readonly audience: readonly string[];
  resolve(): void;
  reject(error: unknown): void;
}

/** What became of a row: its new position, 0 for a resend, or null for a conflict. */
export type Verdict = number | null;

/** What the SQL logs share: a row per append, numbered from 1 without gaps, and one commit for those in flight together. */
export abstract class SqlStore extends EventStore {
  protected readonly subscriptions: Subscriptions;
  protected readonly pending: Pending[] = [];
  private closing: Promise<void> | undefined;

  constructor(pollMs: number) {
    super();
    this.subscriptions = new Subscriptions(this, pollMs);
  }

  append(append: Append, audience: readonly string[] = []): Promise<void> {
    return new Promise((resolve, reject) => {
      this.demandOpen();
      const row = [append.stream, append.revision, revisionAfter(append), append.at, packBody(append)] as const;
      this.pending.push({ append, row, audience, resolve, reject });
      this.scheduleCommit();
    });
  }

  compare(a: Position, b: Position): number {
    return Number(a) - Number(b);
  }

  shareBefore(position: Position, end: Position): number {
    return Number(position) / Number(end);
  }

  subscribe(after: Position | null, subscriber: Subscriber): Subscription {
    return this.subscriptions.add(after, subscriber);
  }

  close(): Promise<void> {
    return (this.closing ??= this.finish());
  }

  protected abstract scheduleCommit(): void;

  /** Commits what is pending, and lets go of everything. */
  protected abstract finish(): Promise<void>;

  protected handOver(previous: Position | null, stored: readonly LoggedAppend[]): void {
    this.subscriptions.hand(previous, stored);
  }

  protected demandOpen(): void {
    if (this.closing) throw new StoreUnavailable('The log is closed.');
  }

  /** Answers a batch that has been committed. True when the log has grown. */
  protected settle(batch: readonly Pending[], verdicts: readonly Verdict[]): boolean {
    const stored: LoggedAppend[] = [];
    batch.forEach((pending, index) => {
      const position = verdicts[index] ?? null;
      if (position === null) return pending.reject(new RevisionConflict(pending.append));
      if (position > 0) stored.push(logged(pending.append, String(position)));
      pending.resolve();
    });
    const previous = Number(stored[0]?.position) - 1;
    this.handOver(previous > 0 ? String(previous) : null, stored);
    return stored.length > 0;
  }
}
