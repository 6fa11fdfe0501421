import { DatabaseError, type Pool, type QueryArrayConfig } from 'pg';
import { revisionAfter, type Append } from '#game/append';
import { openPostgres } from '../../database/database';
import { StartupError } from '../../errors';
import {
  EventStore,
  OutcomeUnknown,
  StoreFull,
  StoreUnavailable,
  type LoggedAppend,
  type Position,
  type Subscriber,
  type Subscription,
} from '../event-store';
import { logged, packBody, positionBefore, ROW_COLUMNS, unpackLoggedRow, unpackRow, type Row } from '../packed';
import { conflictOf, type Pending } from '../pending';
import { reasonOf, untilKnown } from '../resend';
import { Subscriptions } from '../subscriptions';
import { listenForAppends } from './listen';
import { prepareLog } from './schema';

/** `NOTIFY` only wakes subscriptions; this is how late they run when it is lost. */
const POLL_MS = 1000;
const QUERY_TIMEOUT_MS = 10_000;
const BATCH_APPENDS = 500;
const BATCH_CHARACTERS = 4_000_000;
const DISK_FULL = '53100';

/** The log in PostgreSQL. A process has one commit in flight, and what arrives meanwhile shares the next. */
export class PostgresStore extends EventStore {
  private readonly subscriptions = new Subscriptions(this, POLL_MS);
  private readonly closing = new AbortController();
  private readonly pending: Pending[] = [];
  private committing: Promise<void> | undefined;
  private listening: Promise<void> | undefined;

  static async open(url: string): Promise<PostgresStore> {
    const pool = await openPostgres(url);
    try {
      await pool.query('SELECT 1');
      return new PostgresStore(pool, await prepareLog(pool));
    } catch (cause) {
      await pool.end();
      if (cause instanceof StartupError) throw cause;
      throw new StartupError(`The log at KIBITZ_STORE_URL cannot be opened: ${reasonOf(cause)}.`, { cause });
    }
  }

  private constructor(
    private readonly pool: Pool,
    readonly logId: string,
  ) {
    super();
  }

  append(append: Append): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.closing.signal.aborted) throw new StoreUnavailable('The log is closed.');
      this.pending.push({ append, body: packBody(append), resolve, reject });
      this.committing ??= this.commitAll();
    });
  }

  async readStream(stream: string, fromRevision: number, limit: number): Promise<Append[]> {
    const where = 'stream = $1 AND next_revision > $2::bigint AND revision >= $2::bigint';
    const text = `SELECT ${ROW_COLUMNS} FROM log_appends WHERE ${where} ORDER BY next_revision LIMIT $3`;
    return (await this.query<Row>(text, [stream, fromRevision, limit])).map(unpackRow);
  }

  async readAll(after: Position | null, limit: number): Promise<LoggedAppend[]> {
    const text = `SELECT ${ROW_COLUMNS} FROM log_appends WHERE position > $1 ORDER BY position LIMIT $2`;
    return (await this.query<Row>(text, [after ?? 0, limit])).map(unpackLoggedRow);
  }

  async head(): Promise<Position | null> {
    const [row] = await this.query<[string | null]>('SELECT max(position)::text FROM log_appends', []);
    return row?.[0] ?? null;
  }

  compare(a: Position, b: Position): number {
    return Number(a) - Number(b);
  }

  subscribe(after: Position | null, subscriber: Subscriber): Subscription {
    this.listening ??= listenForAppends(this.pool, () => this.subscriptions.wake(), this.closing.signal);
    return this.subscriptions.add(after, subscriber);
  }

  async accountsRevision(): Promise<number> {
    const [row] = await this.query<[number]>('SELECT revision FROM log_accounts_revision', []);
    return row?.[0] ?? 0;
  }

  async noteAccountsRevision(revision: number): Promise<void> {
    await this.query('UPDATE log_accounts_revision SET revision = $1', [revision], OutcomeUnknown);
  }

  async close(): Promise<void> {
    if (this.closing.signal.aborted) return;
    this.closing.abort();
    await Promise.all([this.subscriptions.close(), this.committing, this.listening]);
    await this.pool.end();
  }

  private async commitAll(): Promise<void> {
    await new Promise(setImmediate);
    while (this.pending.length > 0) {
      const batch = this.nextBatch();
      try {
        this.settle(batch, await untilKnown(() => this.write(batch)));
      } catch (error) {
        for (const pending of batch) pending.reject(error);
        // Those behind it have waited as long, and an outage must not grow a queue.
        const unsent = error instanceof StoreUnavailable ? error : new StoreUnavailable(reasonOf(error));
        for (const pending of this.pending.splice(0)) pending.reject(unsent);
      }
    }
    this.committing = undefined;
  }

  private nextBatch(): Pending[] {
    let characters = 0;
    const full = this.pending.findIndex(
      ({ body }, index) => index === BATCH_APPENDS || (characters += body.length) > BATCH_CHARACTERS,
    );
    return this.pending.splice(0, full < 0 ? this.pending.length : full);
  }

  private write(batch: Pending[]): Promise<[number | null][]> {
    const columns = [
      batch.map(({ append }) => append.stream),
      batch.map(({ append }) => append.revision),
      batch.map(({ append }) => revisionAfter(append)),
      batch.map(({ append }) => append.at),
      batch.map(({ body }) => body),
    ];
    return this.query('SELECT log_append($1, $2, $3, $4, $5)', columns, OutcomeUnknown);
  }

  private settle(batch: Pending[], verdicts: [number | null][]): void {
    const written: LoggedAppend[] = [];
    batch.forEach((pending, index) => {
      const position = verdicts[index]?.[0] ?? null;
      if (position === null) return pending.reject(conflictOf(pending.append));
      if (position > 0) written.push(logged(pending.append, String(position)));
      pending.resolve();
    });
    this.subscriptions.hand(positionBefore(written), written);
  }

  /** `Unanswered` is thrown when the statement was sent and the server's verdict never came. */
  private async query<Values extends unknown[]>(
    text: string,
    values: unknown[],
    Unanswered: new (message: string, options: ErrorOptions) => Error = StoreUnavailable,
  ): Promise<Values[]> {
    const client = await this.pool.connect().catch((cause: unknown) => {
      throw new StoreUnavailable(`PostgreSQL cannot be reached: ${reasonOf(cause)}.`, { cause });
    });
    try {
      const query = { text, values, rowMode: 'array', query_timeout: QUERY_TIMEOUT_MS } as QueryArrayConfig;
      const { rows } = await client.query<Values>(query);
      client.release();
      return rows;
    } catch (cause) {
      client.release(true);
      const rolledBack = cause instanceof DatabaseError && cause.severity === 'ERROR';
      if (!rolledBack) throw new Unanswered(`PostgreSQL did not answer: ${reasonOf(cause)}.`, { cause });
      if (cause.code === DISK_FULL) throw new StoreFull('The disk that holds the log is full.', { cause });
      throw new StoreUnavailable(`PostgreSQL refused: ${reasonOf(cause)}.`, { cause });
    }
  }
}
