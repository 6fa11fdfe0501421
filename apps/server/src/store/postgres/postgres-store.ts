import { hash } from 'node:crypto';
import { DatabaseError, type Pool, type QueryArrayConfig } from 'pg';
import type { Append } from '#game/append';
import { openPostgres } from '../../database/database';
import { StartupError } from '../../errors';
import {
  eventsPerPage,
  OutcomeUnknown,
  StoreFull,
  StoreUnavailable,
  type LoggedAppend,
  type Position,
  type Subscriber,
  type Subscription,
} from '../event-store';
import { reasonOf, untilKnown } from '../failures';
import { lastEnd, ROW_COLUMNS, unpackLoggedRow, unpackRow, type Row } from '../packed';
import { SqlStore, type Pending, type Verdict } from '../sql-store';
import { APPEND_AND_ANNOUNCE, headingOf, listenForAnnouncements, prepareChannel } from './announcements';
import { prepareLog } from './schema';

/** How late subscriptions run when an announcement is lost, or a writer of an older version makes none. */
const POLL_MS = 1000;
const QUERY_TIMEOUT_MS = 10_000;
const BATCH_APPENDS = 500;
const BATCH_CHARACTERS = 4_000_000;
const DISK_FULL = '53100';

/** A named statement is planned once for each connection. */
const statementName = (text: string): string => hash('sha1', text);

/** The log in PostgreSQL. A process has one commit in flight, and what arrives meanwhile shares the next. */
export class PostgresStore extends SqlStore {
  override readonly usesAudience = true;
  private readonly stopping = new AbortController();
  private committing: Promise<void> | undefined;
  private listening: Promise<void> | undefined;

  static async open(url: string): Promise<PostgresStore> {
    const pool = await openPostgres(url);
    try {
      await pool.query('SELECT 1');
      return new PostgresStore(pool, await prepareLog(pool), await prepareChannel(pool));
    } catch (cause) {
      await pool.end();
      if (cause instanceof StartupError) throw cause;
      throw new StartupError(`The log at KIBITZ_STORE_URL cannot be opened: ${reasonOf(cause)}.`, { cause });
    }
  }

  private constructor(
    private readonly pool: Pool,
    readonly logId: string,
    private readonly channel: string,
  ) {
    super(POLL_MS);
  }

  async readStream(stream: string, fromRevision: number, limit: number, before?: number): Promise<Append[]> {
    const where =
      'stream = $1 AND next_revision > $2::bigint AND revision >= $2::bigint AND next_revision <= $4::bigint';
    const text = `SELECT ${ROW_COLUMNS} FROM log_appends WHERE ${where} ORDER BY next_revision LIMIT $3`;
    return (await this.query<Row>(text, [stream, fromRevision, limit, lastEnd(before)])).map(unpackRow);
  }

  async readAll(after: Position | null, limit: number): Promise<LoggedAppend[]> {
    const text = `SELECT ${ROW_COLUMNS} FROM (
      SELECT *, sum(next_revision - revision) OVER (ORDER BY position) - (next_revision - revision) AS events_before
      FROM log_appends WHERE position > $1 ORDER BY position LIMIT $2
    ) AS page WHERE events_before < $3 ORDER BY position`;
    return (await this.query<Row>(text, [after ?? 0, limit, eventsPerPage(limit)])).map(unpackLoggedRow);
  }

  async head(): Promise<Position | null> {
    const [row] = await this.query<[string | null]>('SELECT max(position)::text FROM log_appends', []);
    return row?.[0] ?? null;
  }

  override subscribe(after: Position | null, subscriber: Subscriber): Subscription {
    this.listening ??= listenForAnnouncements(this.pool, this.channel, this.subscriptions, this.stopping.signal);
    return super.subscribe(after, subscriber);
  }

  async accountsRevision(): Promise<number> {
    const [row] = await this.query<[number]>('SELECT revision FROM log_accounts_revision', []);
    return row?.[0] ?? 0;
  }

  async noteAccountsRevision(revision: number): Promise<void> {
    await this.query('UPDATE log_accounts_revision SET revision = $1', [revision], OutcomeUnknown);
  }

  protected scheduleCommit(): void {
    this.committing ??= this.commitAll();
  }

  protected override handOver(previous: Position | null, stored: readonly LoggedAppend[]): void {
    this.subscriptions.offer(previous, stored);
  }

  protected async finish(): Promise<void> {
    this.stopping.abort();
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
      ({ row: [, , , , body] }, index) => index === BATCH_APPENDS || (characters += body.length) > BATCH_CHARACTERS,
    );
    return this.pending.splice(0, full < 0 ? this.pending.length : full);
  }

  private async write(batch: Pending[]): Promise<Verdict[]> {
    const columns = [0, 1, 2, 3, 4].map((column) => batch.map(({ row }) => row[column]));
    const values = [...columns, this.channel, batch.map(headingOf)];
    return (await this.query<[Verdict]>(APPEND_AND_ANNOUNCE, values, OutcomeUnknown)).map(([verdict]) => verdict);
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
      const query = {
        name: statementName(text),
        text,
        values,
        rowMode: 'array',
        query_timeout: QUERY_TIMEOUT_MS,
      } as QueryArrayConfig;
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
