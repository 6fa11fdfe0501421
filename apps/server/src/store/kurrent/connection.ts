import { KurrentDBClient, WrongExpectedVersionError, type RecordedEvent } from '@kurrent/kurrentdb-client';
import { StoreUnavailable } from '../event-store';
import { reasonOf, untilKnown } from '../failures';
import { readEvents, type Read } from './read';

/** Reads and the client's batched appends have no deadline of their own, and can hang. */
export const CALL_TIMEOUT_MS = 5000;

/**
 * Appends share one gRPC stream, which buffers 16 messages. The client queues any more itself,
 * and if the stream then breaks it throws where nobody can catch, which ends the process.
 */
const MAX_APPENDS_IN_FLIGHT = 16;

/** A client's native half cannot be closed, so one is replaced only when it keeps failing, and seldom. */
const FAILURES_BEFORE_REPLACING = 3;
const MIN_CLIENT_AGE_IN_TIMEOUTS = 2;

/** The appends' shared stream can be stuck while reads go through. */
type Path = 'read' | 'append';

/** A call that was sent, and not answered in time. */
export class TimedOut extends Error {}

class Session {
  readonly bornAt = performance.now();
  readonly failures: Record<Path, number> = { read: 0, append: 0 };
  private readonly waiting = new Set<() => void>();
  private inFlight = 0;

  constructor(readonly client: KurrentDBClient) {}

  /** Gives the function that withdraws `send` if it is still waiting, and says whether it was. */
  whenFree(send: () => Promise<unknown>): () => boolean {
    const start = (): void => {
      this.waiting.delete(start);
      this.inFlight++;
      void send().finally(() => {
        this.inFlight--;
        const [next] = this.waiting;
        next?.();
      });
    };
    if (this.inFlight < MAX_APPENDS_IN_FLIGHT) start();
    else this.waiting.add(start);
    return () => this.waiting.delete(start);
  }
}

/** The official client, with deadlines on its calls. */
export class Connection {
  private session: Session;
  private closed = false;

  constructor(
    private readonly url: string,
    private readonly timeoutMs: number,
  ) {
    this.session = new Session(KurrentDBClient.connectionString(url));
  }

  get client(): KurrentDBClient {
    return this.session.client;
  }

  /** Tries again for a few seconds, then throws `StoreUnavailable`. `patience` multiplies the time limit. */
  read(read: Read, patience = 1): Promise<RecordedEvent[]> {
    return untilKnown(async () => {
      if (this.closed) throw new StoreUnavailable('The log is closed.');
      try {
        return await this.call('read', (client, signal) => readEvents(client, read, signal), patience);
      } catch (cause) {
        throw new StoreUnavailable(`KurrentDB cannot be read: ${reasonOf(cause)}.`, { cause });
      }
    });
  }

  /** Throws the client's errors, `TimedOut`, or `StoreUnavailable` for a call that was never sent. */
  async call<Result>(
    path: Path,
    use: (client: KurrentDBClient, timedOut: AbortSignal) => Promise<Result>,
    patience = 1,
  ): Promise<Result> {
    const { session } = this;
    const limitMs = patience * this.timeoutMs;
    const timedOut = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    try {
      const result = await new Promise<Result>((resolve, reject) => {
        const send = (): Promise<void> => use(session.client, timedOut.signal).then(resolve, reject);
        const withdraw = path === 'append' ? session.whenFree(send) : void send();
        timer = setTimeout(() => {
          const Failure = withdraw?.() ? StoreUnavailable : TimedOut;
          reject(new Failure(`No answer within ${limitMs} ms`));
          timedOut.abort();
        }, limitMs);
      });
      session.failures[path] = 0;
      return result;
    } catch (error) {
      session.failures[path] = error instanceof WrongExpectedVersionError ? 0 : session.failures[path] + 1;
      if (session.failures[path] >= FAILURES_BEFORE_REPLACING) this.replace(session);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  close(): Promise<void> {
    this.closed = true;
    return this.client.dispose();
  }

  private replace(session: Session): void {
    const young = performance.now() - session.bornAt < MIN_CLIENT_AGE_IN_TIMEOUTS * this.timeoutMs;
    if (session !== this.session || young) return;
    this.session = new Session(KurrentDBClient.connectionString(this.url));
    void session.client.dispose();
  }
}
