import { randomUUID } from 'node:crypto';
import {
  AccessDeniedError,
  ANY,
  END,
  jsonEvent,
  MaxAppendSizeExceededError,
  NO_STREAM,
  WrongExpectedVersionError,
  type EventData,
  type RecordedEvent,
} from '@kurrent/kurrentdb-client';
import { revisionAfter, type Append } from '#game/append';
import { StartupError } from '../../errors';
import {
  countEvents,
  eventsPerPage,
  AppendTooLarge,
  EventStore,
  OutcomeUnknown,
  RevisionConflict,
  StoreUnavailable,
  type LoggedAppend,
  type Position,
  type Subscriber,
  type Subscription,
} from '../event-store';
import { reasonOf, untilKnown } from '../failures';
import { isUnreadable, packBody } from '../packed';
import { Subscriptions } from '../subscriptions';
import { AllStream } from './all-stream';
import { CALL_TIMEOUT_MS, Connection } from './connection';
import { comparePositions, Gatherer, positionOf, readPosition, toEventData } from './records';
import { Tail } from './tail';

/** How late subscriptions run while the subscription to `$all` is down. */
const POLL_MS = 2000;
const MAX_EVENTS_PER_READ = 1000;
const USUAL_EVENTS_PER_APPEND = 4;

/** The log in KurrentDB: stream `S` is `kibitz.S` there, with an event for each event. */
export class KurrentStore extends EventStore {
  readonly logId: string;
  private readonly prefix: string;
  private readonly accountsStream: string;
  private readonly all: AllStream;
  private readonly subscriptions = new Subscriptions(this, POLL_MS);
  private readonly closing = new AbortController();
  private readonly appending = new Set<Promise<boolean>>();
  private tail: Tail | undefined;

  static async open(url: string, { name = 'kibitz', timeoutMs = CALL_TIMEOUT_MS } = {}): Promise<KurrentStore> {
    let connection: Connection;
    try {
      // The client takes the old scheme too, but prints a warning that is not a log line.
      connection = new Connection(url.replace(/^esdb/, 'kurrentdb'), timeoutMs);
    } catch {
      // The client's message quotes the URL, password and all.
      throw new StartupError('Bad setting KIBITZ_STORE_URL: not a KurrentDB URL, or a file that it names is missing.');
    }
    try {
      return new KurrentStore(connection, name, await identify(connection, `${name}_identity`));
    } catch (cause) {
      await connection.close();
      throw new StartupError(`The log at KIBITZ_STORE_URL cannot be opened: ${reasonOf(cause)}.`, { cause });
    }
  }

  private constructor(
    private readonly connection: Connection,
    name: string,
    origin: RecordedEvent,
  ) {
    super();
    this.logId = origin.id;
    this.prefix = `${name}.`;
    this.accountsStream = `${name}_accounts`;
    this.all = new AllStream(connection, this.prefix, origin);
  }

  async append(append: Append): Promise<void> {
    if (this.closing.signal.aborted) throw new StoreUnavailable('The log is closed.');
    // Only for its checks, so that every adapter takes the same appends.
    packBody(append);
    const written = write(this.connection, this.prefix + append.stream, append.revision, toEventData(append));
    this.appending.add(written);
    if (!(await written.finally(() => this.appending.delete(written)))) throw new RevisionConflict(append);
  }

  async readStream(stream: string, fromRevision: number, limit: number, before = Infinity): Promise<Append[]> {
    const appends: Append[] = [];
    const gatherer = new Gatherer(this.prefix);
    // The event before `fromRevision` tells whether an append starts there.
    let next = Math.max(0, fromRevision - 1);
    for (let maxCount = eventsFor(limit); appends.length < limit; maxCount = MAX_EVENTS_PER_READ) {
      const records = await this.connection.read({ stream: this.prefix + stream, from: next, count: maxCount });
      for (const record of records) {
        const append = gatherer.add(record);
        if (append && append.revision >= fromRevision && appends.length < limit) appends.push(append);
      }
      const last = appends.at(-1);
      if (records.length < maxCount || (last && revisionAfter(last) >= before)) break;
      next += records.length;
    }
    const damaged = appends.find(isUnreadable);
    if (damaged) throw new Error(`The log is damaged at revision ${damaged.revision} of ${stream}.`);
    return appends;
  }

  async readAll(after: Position | null, limit: number): Promise<LoggedAppend[]> {
    const appends: LoggedAppend[] = [];
    const gatherer = new Gatherer(this.prefix);
    const hasRoom = (): boolean => appends.length < limit && countEvents(appends) < eventsPerPage(limit);
    for (let from = after, maxCount = eventsFor(limit); hasRoom(); maxCount = MAX_EVENTS_PER_READ) {
      const records = await this.all.read(from, maxCount);
      for (const record of records) {
        const append = gatherer.addLogged(record);
        if (append && appends.length < limit) appends.push(append);
        from = positionOf(record);
      }
      if (records.length < maxCount) break;
    }
    return appends;
  }

  head(): Promise<Position | null> {
    return this.all.head();
  }

  compare(a: Position, b: Position): number {
    return comparePositions(a, b);
  }

  shareBefore(position: Position, end: Position): number {
    return Number(readPosition(position).commit) / Number(readPosition(end).commit);
  }

  subscribe(after: Position | null, subscriber: Subscriber): Subscription {
    this.tail ??= new Tail(this.connection, this.all, this, this.subscriptions, this.closing.signal);
    return this.subscriptions.add(after, subscriber);
  }

  async accountsRevision(): Promise<number> {
    const [last] = await this.connection.read({ stream: this.accountsStream, from: END, count: 1 });
    return (last?.data as { revision: number } | undefined)?.revision ?? 0;
  }

  async noteAccountsRevision(revision: number): Promise<void> {
    await write(this.connection, this.accountsStream, ANY, [
      jsonEvent({ type: 'AccountsChanged', data: { revision } }),
    ]);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([this.subscriptions.close(), this.tail?.stopped, ...this.appending]);
    await this.connection.close();
  }
}

/** The event that names the log, which the first process to open it writes. */
async function identify(connection: Connection, stream: string): Promise<RecordedEvent> {
  for (;;) {
    const [first] = await connection.read({ stream, from: 0, count: 1 });
    if (first) return first;
    await write(connection, stream, 0, [jsonEvent({ id: randomUUID(), type: 'LogCreated', data: {} })]);
  }
}

/** False for a conflict. Every try sends the same ids at the same revision, which the server stores once. */
function write(
  connection: Connection,
  stream: string,
  revision: number | typeof ANY,
  events: EventData[],
): Promise<boolean> {
  const streamState = revision === ANY ? ANY : revision === 0 ? NO_STREAM : BigInt(revision - 1);
  const options = { streamState, requiresLeader: true } as const;
  return untilKnown(async () => {
    try {
      return (await connection.call('append', (client) => client.appendToStream(stream, events, options))).success;
    } catch (cause) {
      if (cause instanceof WrongExpectedVersionError) return false;
      if (cause instanceof MaxAppendSizeExceededError) throw new AppendTooLarge(reasonOf(cause), { cause });
      // `NotLeader` is no verdict: it ends the stream that appends share, and so also fails those already accepted.
      const unwritten = cause instanceof StoreUnavailable || cause instanceof AccessDeniedError;
      const Failure = unwritten ? StoreUnavailable : OutcomeUnknown;
      throw new Failure(`KurrentDB did not confirm an append: ${reasonOf(cause)}.`, { cause });
    }
  });
}

function eventsFor(appends: number): number {
  return Math.min(MAX_EVENTS_PER_READ, appends * USUAL_EVENTS_PER_APPEND + 1);
}
