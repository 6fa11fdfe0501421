import type { Database, Statement } from 'better-sqlite3';
import type { Append } from '#game/append';
import { openSqlite } from '../../database/sqlite';
import { StartupError } from '../../errors';
import {
  eventsPerPage,
  OutcomeUnknown,
  StoreFull,
  StoreUnavailable,
  type LoggedAppend,
  type Position,
} from '../event-store';
import { lastEnd, ROW_COLUMNS, unpackLoggedRow, unpackRow, type Row } from '../packed';
import { SqlStore } from '../sql-store';
import { prepareLog } from './schema';
import { ThreadNotifier } from './thread-notifier';
import { directWriter, type Failure, type Writer } from './writer';
import { WRITER_LOST, WriterThread } from './writer-thread';

/** How soon a subscription sees another process's commits. Threads of this process are told at once. */
const POLL_MS = 500;

/** Each thread has a reader, whose cache every commit empties. */
const READER_CACHE_KIB = 4000;

/** One of `count` sets of streams, which are about equal in size and together hold them all. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** A stream's name ends in a random id. */
const STREAM_HASH = '(unicode(substr(stream, -1)) + unicode(substr(stream, -2)) + unicode(substr(stream, -3)))';

/** The log in one file. */
export class SqliteStore extends SqlStore {
  readonly logId: string;
  private readonly notifier: ThreadNotifier;
  private readonly selectHead: Statement<[], number | null>;
  private readonly selectStream: Statement<[string, number, number, number, number], Row>;
  private readonly selectAll: Statement<[number, number], Row>;
  private readonly selectShard: Statement<[number, number, number, number], Row>;
  private lastCommit: Promise<void> = Promise.resolve();
  private readonly writer: Writer;

  static open(file: string): SqliteStore {
    let sqlite: Database | undefined;
    try {
      sqlite = openSqlite(file, { durable: true });
      sqlite.pragma(`cache_size = -${READER_CACHE_KIB}`);
      return new SqliteStore(sqlite, new WriterThread(file));
    } catch (cause) {
      sqlite?.close();
      if (cause instanceof StartupError) throw cause;
      throw new StartupError(`The log ${file} cannot be opened: ${(cause as Error).message}.`, { cause });
    }
  }

  constructor(
    private readonly sqlite: Database,
    writer?: Writer,
  ) {
    super(POLL_MS);
    this.logId = prepareLog(sqlite);
    this.writer = writer ?? directWriter(sqlite);
    // SQLite plans a statement afresh each time that a bare `LIMIT ?` is bound, which takes ten times as long as the read.
    const rows = (where: string): Statement<unknown[], Row> =>
      sqlite.prepare<unknown[], Row>(`SELECT ${ROW_COLUMNS} FROM appends WHERE ${where} LIMIT +?`).raw();
    this.selectHead = sqlite.prepare<[], number | null>('SELECT max(position) FROM appends').pluck();
    this.selectStream = rows(
      'stream = ? AND next_revision > ? AND revision >= ? AND next_revision <= ? ORDER BY next_revision',
    );
    this.selectAll = rows('position > ? ORDER BY position');
    this.selectShard = rows(`position > ? AND ${STREAM_HASH} % ? = ? ORDER BY position`);
    this.notifier = new ThreadNotifier(`kibitz-log-${this.logId}`, () => this.subscriptions.wake());
  }

  readStream(stream: string, fromRevision: number, limit: number, before?: number): Promise<Append[]> {
    return this.read(() =>
      this.selectStream.all(stream, fromRevision, fromRevision, lastEnd(before), limit).map(unpackRow),
    );
  }

  readAll(after: Position | null, limit: number): Promise<LoggedAppend[]> {
    return this.read(() => pageOf(this.selectAll.iterate(Number(after), limit), limit));
  }

  /** As `readAll`, for one shard's streams. */
  readShard({ index, count }: Shard, after: Position | null, limit: number): Promise<LoggedAppend[]> {
    return this.read(() => pageOf(this.selectShard.iterate(Number(after), count, index, limit), limit));
  }

  head(): Promise<Position | null> {
    return this.read(() => this.selectHead.get()?.toString() ?? null);
  }

  accountsRevision(): Promise<number> {
    return this.read(
      () => this.sqlite.prepare<[], number>('SELECT revision FROM accounts_revision').pluck().get() ?? 0,
    );
  }

  async noteAccountsRevision(revision: number): Promise<void> {
    this.demandOpen();
    const written = await this.writer.write([], revision);
    if ('failure' in written) throw explain(written.failure);
  }

  protected scheduleCommit(): void {
    if (this.pending.length === 1) setImmediate(() => this.commit());
  }

  protected async finish(): Promise<void> {
    this.commit();
    await this.subscriptions.close();
    await this.lastCommit;
    await this.writer.close();
    this.notifier.close();
    this.sqlite.close();
  }

  private commit(): void {
    const batch = this.pending.splice(0);
    if (batch.length === 0) return;
    this.lastCommit = this.writer.write(batch.map(({ row }) => row)).then((written) => {
      if ('failure' in written) for (const pending of batch) pending.reject(explain(written.failure));
      else if (this.settle(batch, written.verdicts)) this.notifier.notify();
    });
  }

  private read<Result>(query: () => Result): Promise<Result> {
    try {
      return Promise.resolve(query());
    } catch (error) {
      if (!this.sqlite.open) return Promise.reject(new StoreUnavailable('The log is closed.', { cause: error }));
      const failure = error as Error & Failure;
      return Promise.reject(failure.name === 'SqliteError' ? explain(failure) : failure);
    }
  }
}

function pageOf(rows: Iterable<Row>, limit: number): LoggedAppend[] {
  const page: LoggedAppend[] = [];
  let room = eventsPerPage(limit);
  for (const row of rows) {
    const append = unpackLoggedRow(row);
    page.push(append);
    if ((room -= append.events.length) <= 0) break;
  }
  return page;
}

function explain(cause: Failure): Error {
  const { code, message } = cause;
  if (code === 'SQLITE_FULL') return new StoreFull('The disk that holds the log is full.', { cause });
  // In both cases the pages may have been written, so a restart may still find the commit.
  if (code === 'SQLITE_IOERR_FSYNC' || code === WRITER_LOST)
    return new OutcomeUnknown(`A write was not confirmed: ${message}.`, { cause });
  return new StoreUnavailable(`The log cannot be used: ${message}.`, { cause });
}
