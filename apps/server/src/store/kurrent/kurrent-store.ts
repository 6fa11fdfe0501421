import { randomUUID } from 'node:crypto';
import {
  AccessDeniedError,
  ANY,
  BACKWARDS,
  END,
  jsonEvent,
  MaxAppendSizeExceededError,
  NO_STREAM,
  NotLeaderError,
  START,
  streamNameFilter,
  StreamNotFoundError,
  WrongExpectedVersionError,
  type EventData,
  type KurrentDBClient,
  type ReadAllOptions,
  type RecordedEvent,
  type ResolvedEvent,
} from '@kurrent/kurrentdb-client';
import type { Append } from '#game/append';
import { StartupError } from '../../errors';
import {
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
import { CALL_TIMEOUT_MS, Connection } from './connection';
import { Gatherer, readPosition, toEventData, writePosition } from './records';
import { Tail } from './tail';

/** How late subscriptions run while the subscription to `$all` is down. */
const POLL_MS = 2000;
const MAX_EVENTS_PER_READ = 1000;
const USUAL_EVENTS_PER_APPEND = 4;

/** The log in KurrentDB: stream `S` is `kibitz.S` there, with an event for each event. */
export class KurrentStore extends EventStore {
  logId = '';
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
    const store = new KurrentStore(connection, `${name}.`, `${name}_accounts`);
    try {
      store.logId = await store.identify(`${name}_identity`);
      return store;
    } catch (cause) {
      await store.close();
      throw new StartupError(`The log at KIBITZ_STORE_URL cannot be opened: ${reasonOf(cause)}.`, { cause });
    }
  }

  private constructor(
    private readonly connection: Connection,
    private readonly prefix: string,
    private readonly accountsStream: string,
  ) {
    super();
  }

  async append(append: Append): Promise<void> {
    if (this.closing.signal.aborted) throw new StoreUnavailable('The log is closed.');
    // Only for its checks, so that every adapter takes the same appends.
    packBody(append);
    const written = this.write(this.prefix + append.stream, append.revision, toEventData(append));
    this.appending.add(written);
    if (!(await written.finally(() => this.appending.delete(written)))) throw new RevisionConflict(append);
  }

  async readStream(stream: string, fromRevision: number, limit: number): Promise<Append[]> {
    const appends: Append[] = [];
    const gatherer = new Gatherer(this.prefix);
    // The event before `fromRevision` tells whether an append starts there.
    let next = Math.max(0, fromRevision - 1);
    for (let maxCount = eventsFor(limit); appends.length < limit; maxCount = MAX_EVENTS_PER_READ) {
      const options = { fromRevision: BigInt(next), maxCount, requiresLeader: true };
      const records = await this.read((client) => client.readStream(this.prefix + stream, options));
      for (const record of records) {
        const append = gatherer.add(record);
        if (append && append.revision >= fromRevision && appends.length < limit) appends.push(append);
      }
      if (records.length < maxCount) break;
      next += records.length;
    }
    const damaged = appends.find(isUnreadable);
    if (damaged) throw new Error(`The log is damaged at revision ${damaged.revision} of ${stream}.`);
    return appends;
  }

  async readAll(after: Position | null, limit: number): Promise<LoggedAppend[]> {
    const appends: LoggedAppend[] = [];
    const gatherer = new Gatherer(this.prefix);
    for (let from = after, maxCount = eventsFor(limit); appends.length < limit; maxCount = MAX_EVENTS_PER_READ) {
      const records = await this.readLog({ fromPosition: from === null ? START : readPosition(from), maxCount });
      for (const record of records) {
        const position = record.position && writePosition(record.position);
        // A read starts at its position, not after it.
        if (!position || position === from) continue;
        const append = gatherer.addLogged(record);
        if (append && appends.length < limit) appends.push(append);
        from = position;
      }
      if (records.length < maxCount) break;
    }
    return appends;
  }

  async head(): Promise<Position | null> {
    const [last] = await this.readLog({ fromPosition: END, direction: BACKWARDS, maxCount: 1 });
    return last?.position ? writePosition(last.position) : null;
  }

  compare(a: Position, b: Position): number {
    const [first, second] = [readPosition(a), readPosition(b)];
    return Math.sign(Number(first.commit - second.commit || first.prepare - second.prepare));
  }

  shareBefore(position: Position, end: Position): number {
    return Number(readPosition(position).commit) / Number(readPosition(end).commit);
  }

  subscribe(after: Position | null, subscriber: Subscriber): Subscription {
    this.tail ??= new Tail(this.connection, this.prefix, this, this.subscriptions, this.closing.signal);
    return this.subscriptions.add(after, subscriber);
  }

  async accountsRevision(): Promise<number> {
    const options = { fromRevision: END, direction: BACKWARDS, maxCount: 1, requiresLeader: true } as const;
    const [last] = await this.read((client) => client.readStream(this.accountsStream, options));
    return (last?.data as { revision: number } | undefined)?.revision ?? 0;
  }

  async noteAccountsRevision(revision: number): Promise<void> {
    await this.write(this.accountsStream, ANY, [jsonEvent({ type: 'AccountsChanged', data: { revision } })]);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([this.subscriptions.close(), this.tail?.stopped, ...this.appending]);
    await this.connection.close();
  }

  /** The first process to open a log names it. */
  private async identify(stream: string): Promise<string> {
    for (;;) {
      const [first] = await this.read((client) => client.readStream(stream, { maxCount: 1, requiresLeader: true }));
      if (first) return first.id;
      const created = jsonEvent({ id: randomUUID(), type: 'LogCreated', data: {} });
      if (await this.write(stream, 0, [created])) return created.id;
    }
  }

  /** False for a conflict. Every try sends the same ids at the same revision, which the server stores once. */
  private write(stream: string, revision: number | typeof ANY, events: EventData[]): Promise<boolean> {
    const streamState = revision === ANY ? ANY : revision === 0 ? NO_STREAM : BigInt(revision - 1);
    const options = { streamState, requiresLeader: true } as const;
    return untilKnown(async () => {
      try {
        return (await this.connection.call('append', (kurrent) => kurrent.appendToStream(stream, events, options)))
          .success;
      } catch (cause) {
        if (cause instanceof WrongExpectedVersionError) return false;
        if (cause instanceof MaxAppendSizeExceededError) throw new AppendTooLarge(reasonOf(cause), { cause });
        const unwritten = [StoreUnavailable, NotLeaderError, AccessDeniedError].some((kind) => cause instanceof kind);
        const Failure = unwritten ? StoreUnavailable : OutcomeUnknown;
        throw new Failure(`KurrentDB did not confirm an append: ${reasonOf(cause)}.`, { cause });
      }
    });
  }

  private readLog(options: ReadAllOptions): Promise<RecordedEvent[]> {
    const filter = streamNameFilter({ prefixes: [this.prefix] });
    return this.read((client) => client.readAll({ ...options, filter, requiresLeader: true }));
  }

  /** All of a read or none of it: one can fail halfway. */
  private read(start: (client: KurrentDBClient) => AsyncIterable<ResolvedEvent>): Promise<RecordedEvent[]> {
    const collect = async (client: KurrentDBClient): Promise<RecordedEvent[]> => {
      const records: RecordedEvent[] = [];
      for await (const { event } of start(client)) if (event) records.push(event);
      return records;
    };
    return untilKnown(() =>
      this.connection.call('read', collect).catch((cause: unknown) => {
        if (cause instanceof StreamNotFoundError) return [];
        throw new StoreUnavailable(`KurrentDB cannot be read: ${reasonOf(cause)}.`, { cause });
      }),
    );
  }
}

function eventsFor(appends: number): number {
  return Math.min(MAX_EVENTS_PER_READ, appends * USUAL_EVENTS_PER_APPEND + 1);
}
