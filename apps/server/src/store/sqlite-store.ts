import Sqlite, { type Database, type Statement, type Transaction } from 'better-sqlite3';
import { revisionAfter, type Append } from '#engines/core/append';
import { openSqlite } from '../database/database';
import { StartupError } from '../ops/startup-error';
import { Doorbell } from './doorbell';
import {
  EventStore,
  OutcomeUnknown,
  StoreFull,
  StoreUnavailable,
  type LoggedAppend,
  type Position,
  type Subscriber,
  type Subscription,
} from './event-store';
import { Followers } from './follower';
import {
  isResend,
  logged,
  packBody,
  positionBefore,
  ROW_COLUMNS,
  unpackLoggedRow,
  unpackRow,
  type Row,
} from './packed';
import { conflictOf, type Pending } from './pending';
import { prepareLog } from './sqlite-schema';

/** How soon a subscription sees another process's commits. Threads of this process are told at once. */
const POLL_MS = 500;

/** Each live stream dirties an index page in every commit; a rarer checkpoint copies that page once for many. */
const WAL_CHECKPOINT_PAGES = 6000;

interface Commit {
  readonly written: LoggedAppend[];
  readonly refused: Map<Pending, unknown>;
}

/** The log in one file, a row per append. All that is appended in one turn of the event loop shares a commit. */
export class SqliteStore extends EventStore {
  readonly logId: string;
  private readonly followers = new Followers(this, POLL_MS);
  private readonly doorbell: Doorbell;
  private readonly selectEnd: Statement<[string], number | null>;
  private readonly selectHead: Statement<[], number | null>;
  private readonly selectStream: Statement<[string, number, number, number], Row>;
  private readonly selectAll: Statement<[number, number], Row>;
  private readonly insert: Statement<[string, number, number, number, string]>;
  private readonly transaction: Transaction<(batch: Pending[]) => Commit>;
  private pending: Pending[] = [];

  static open(file: string): SqliteStore {
    let sqlite: Database | undefined;
    try {
      sqlite = openSqlite(file, { durable: true });
      return new SqliteStore(sqlite);
    } catch (cause) {
      sqlite?.close();
      if (cause instanceof StartupError) throw cause;
      throw new StartupError(`The log ${file} cannot be opened: ${(cause as Error).message}.`, { cause });
    }
  }

  constructor(private readonly sqlite: Database) {
    super();
    this.logId = prepareLog(sqlite);
    sqlite.pragma(`wal_autocheckpoint = ${WAL_CHECKPOINT_PAGES}`);
    const value = (sql: string): Statement<unknown[], number | null> =>
      sqlite.prepare<unknown[], number | null>(sql).pluck();
    const rows = (where: string): Statement<unknown[], Row> =>
      sqlite.prepare<unknown[], Row>(`SELECT ${ROW_COLUMNS} FROM appends WHERE ${where} LIMIT ?`).raw();
    this.selectEnd = value('SELECT max(next_revision) FROM appends WHERE stream = ?');
    this.selectHead = value('SELECT max(position) FROM appends');
    this.selectStream = rows('stream = ? AND next_revision > ? AND revision >= ? ORDER BY next_revision');
    this.selectAll = rows('position > ? ORDER BY position');
    this.insert = sqlite.prepare(
      'INSERT INTO appends (stream, revision, next_revision, at, body) VALUES (?, ?, ?, ?, ?)',
    );
    this.transaction = sqlite.transaction((batch: Pending[]) => this.write(batch));
    this.doorbell = new Doorbell(`kibitz-log-${this.logId}`, () => this.followers.wake());
  }

  append(append: Append): Promise<void> {
    return new Promise((resolve, reject) => {
      const body = packBody(append);
      if (this.pending.push({ append, body, resolve, reject }) === 1) setImmediate(() => this.commit());
    });
  }

  readStream(stream: string, fromRevision: number, limit: number): Promise<Append[]> {
    return this.read(() => this.selectStream.all(stream, fromRevision, fromRevision, limit).map(unpackRow));
  }

  readAll(after: Position | null, limit: number): Promise<LoggedAppend[]> {
    return this.read(() => this.selectAll.all(Number(after), limit).map(unpackLoggedRow));
  }

  head(): Promise<Position | null> {
    return this.read(() => this.selectHead.get()?.toString() ?? null);
  }

  compare(a: Position, b: Position): number {
    return Number(a) - Number(b);
  }

  subscribe(after: Position | null, subscriber: Subscriber): Subscription {
    return this.followers.add(after, subscriber);
  }

  async close(): Promise<void> {
    await this.followers.close();
    if (!this.sqlite.open) return;
    this.commit();
    this.doorbell.close();
    this.sqlite.close();
  }

  private commit(): void {
    const batch = this.pending;
    if (batch.length === 0) return;
    this.pending = [];
    let commit: Commit;
    try {
      commit = this.transaction.immediate(batch);
    } catch (error) {
      const failure = this.explain(error);
      for (const pending of batch) pending.reject(failure);
      return;
    }

    const { written, refused } = commit;
    for (const pending of batch) {
      if (refused.has(pending)) pending.reject(refused.get(pending));
      else pending.resolve();
    }
    if (written.length === 0) return;
    this.followers.hand(positionBefore(written), written);
    this.doorbell.ring();
  }

  private write(batch: Pending[]): Commit {
    const commit: Commit = { written: [], refused: new Map() };
    for (const pending of batch) {
      const { append, body } = pending;
      const { stream, revision, at } = append;
      if ((this.selectEnd.get(stream) ?? 0) === revision) {
        const { lastInsertRowid } = this.insert.run(stream, revision, revisionAfter(append), at, body);
        commit.written.push(logged(append, String(lastInsertRowid)));
      } else {
        const stored = this.selectStream.get(stream, revision, revision, 1);
        if (!isResend(append, stored && unpackLoggedRow(stored))) commit.refused.set(pending, conflictOf(append));
      }
    }
    return commit;
  }

  private read<Result>(query: () => Result): Promise<Result> {
    try {
      return Promise.resolve(query());
    } catch (error) {
      return Promise.reject(this.explain(error));
    }
  }

  private explain(cause: unknown): Error {
    if (!this.sqlite.open) return new StoreUnavailable('The log is closed.', { cause });
    if (!(cause instanceof Sqlite.SqliteError)) return cause as Error;
    if (cause.code === 'SQLITE_FULL') return new StoreFull('The disk that holds the log is full.', { cause });
    // The pages were written, so a restart may still find the commit.
    if (cause.code === 'SQLITE_IOERR_FSYNC') return new OutcomeUnknown('The disk did not confirm a write.', { cause });
    return new StoreUnavailable(`The log cannot be used: ${cause.message}.`, { cause });
  }
}
