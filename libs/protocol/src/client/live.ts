import type { GameId } from '#engines/registry';
import type { ClientEvent, ClientFrame, Notices, Step } from '../frames';
import type { Match } from '../matches';
import type { IdIn, OwnGame } from '../own-games';
import { clientClosed, unreachable, type KibitzError } from './error';
import { backoff } from './retry';
import { Socket, type PushedFrame } from './socket';

export type Connection = 'idle' | 'connecting' | 'open' | 'reconnecting';

/** A match as the watcher sees it at one step, with the moves that they may make. */
export type WatchedView<G extends IdIn<Own> = GameId, Own extends OwnGame = never> = Required<
  Pick<Step<G, Own>, 'seq' | 'status' | 'view' | 'moves'>
>;

export interface Watcher<G extends IdIn<Own> = GameId, Own extends OwnGame = never> {
  /** A step that the caller has seen. Without it, watching begins at the match as it stands. */
  readonly after?: number;
  /** Called once, with the match from which the steps go on. */
  onMatch?(match: Match<G, Own>): void;
  /** Called once for each later step, in order, across reconnects. */
  onStep?(step: Step<G, Own>): void;
  /** Called when watching begins, after each step, and after a reconnect, when the watcher may be another player. */
  onView?(seen: WatchedView<G, Own>): void;
  /** The server refused the watch, which has ended. */
  onError?(error: KibitzError): void;
}

export interface Watch {
  stop(): void;
}

interface Watching {
  readonly matchId: string;
  readonly watcher: Watcher;
  seq: number | undefined;
  begun: boolean;
}

interface Signals extends Notices {
  connection: Connection;
}

/** Keeps a socket open once it is needed: signs in again and resumes every watch after a drop. */
export class Live {
  connection: Connection = 'idle';
  private socket: Socket | null = null;
  private attempt: Promise<void> | null = null;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private failures = 0;
  private closed = false;
  private readonly watches = new Set<Watching>();
  private readonly listeners = new Set<{ signal: string; listener: (data: never) => void }>();

  constructor(
    private readonly url: string,
    private readonly token: () => string | null,
  ) {}

  async request<Event extends ClientEvent>(event: Event, data: ClientFrame<Event>): Promise<unknown> {
    if (!this.socket) await this.connect();
    if (this.closed) throw clientClosed();
    if (!this.socket) throw unreachable(this.url);
    return this.socket.request(event, data);
  }

  watch(matchId: string, watcher: Watcher): Watch {
    const watching: Watching = { matchId, watcher, seq: watcher.after, begun: false };
    this.watches.add(watching);
    if (this.socket) this.resume(this.socket, watching);
    else void this.connect();
    return { stop: () => this.unwatch(watching) };
  }

  /** Gives the function that stops listening. */
  on<Signal extends keyof Signals>(signal: Signal, listener: (data: Signals[Signal]) => void): () => void {
    const entry = { signal, listener };
    this.listeners.add(entry);
    if (signal !== 'connection' && !this.socket) void this.connect();
    return () => void this.listeners.delete(entry);
  }

  /** Opens a new socket in place of the present one, as a change of token needs. */
  renew(): void {
    this.socket?.close();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.retryTimer);
    this.socket?.close();
    this.setConnection('idle');
  }

  private connect(): Promise<void> {
    if (this.closed) return Promise.resolve();
    clearTimeout(this.retryTimer);
    if (this.connection === 'idle') this.setConnection('connecting');
    this.attempt ??= this.open()
      .catch(() => this.dropped())
      .finally(() => (this.attempt = null));
    return this.attempt;
  }

  private async open(): Promise<void> {
    const socket = await Socket.open(
      this.url,
      (frame) => this.receive(frame),
      () => this.dropped(),
    );
    const token = this.token();
    // With a token that is refused, the socket still watches, and each command says what is wrong.
    const signedIn =
      token === null ||
      (await socket.request('auth', { token }).then(
        () => true,
        (error: KibitzError) => error.status === 401,
      ));
    if (!signedIn || this.closed || token !== this.token()) return socket.close();
    this.socket = socket;
    this.failures = 0;
    this.setConnection('open');
    for (const watching of this.watches) this.resume(socket, watching);
  }

  private dropped(): void {
    this.socket = null;
    if (this.closed) return;
    this.setConnection('reconnecting');
    clearTimeout(this.retryTimer);
    this.retryTimer = setTimeout(() => void this.connect(), backoff(this.failures++));
  }

  private resume(socket: Socket, watching: Watching): void {
    const { matchId, watcher, seq } = watching;
    const begin = (result: unknown): void => {
      if (!this.watches.has(watching)) return;
      const match = result as Match;
      if (!watching.begun) {
        watching.begun = true;
        watching.seq = match.seq;
        watcher.onMatch?.(match);
      }
      if (match.seq === watching.seq) this.showView(watching, match);
    };
    // The server keeps one watch of a match for each socket, which must serve all of its watchers here.
    const views =
      [...this.watches].some((each) => each.matchId === matchId && each.watcher.onView !== undefined) || undefined;
    socket.request('watch', { matchId, after: seq, views }, begin).catch((error: KibitzError) => {
      if (error.passing || error.status === 429) socket.close();
      else if (this.watches.delete(watching)) watcher.onError?.(error);
    });
  }

  private showView(watching: Watching, { seq, status, view, moves }: Pick<Step, keyof WatchedView>): void {
    if (view && moves && this.watches.has(watching)) watching.watcher.onView?.({ seq, status, view, moves });
  }

  private unwatch(watching: Watching): void {
    const { matchId } = watching;
    if (!this.watches.delete(watching) || [...this.watches].some((other) => other.matchId === matchId)) return;
    this.socket?.request('unwatch', { matchId }).catch(() => undefined);
  }

  private receive(frame: PushedFrame): void {
    if (frame.event !== 'step') return this.emit(frame.event, frame.data);
    const step = frame.data;
    for (const watching of this.watches) {
      if (watching.matchId !== step.matchId || !watching.begun || watching.seq === undefined) continue;
      if (step.seq === watching.seq + 1) {
        watching.seq = step.seq;
        watching.watcher.onStep?.(step);
        this.showView(watching, step);
      } else if (step.seq > watching.seq && this.socket) {
        // A second watch of the same match moved the server's place past this one.
        this.resume(this.socket, watching);
      }
    }
  }

  private setConnection(connection: Connection): void {
    if (connection === this.connection) return;
    this.connection = connection;
    this.emit('connection', connection);
  }

  private emit(signal: keyof Signals, data: unknown): void {
    for (const entry of this.listeners) if (entry.signal === signal) entry.listener(data as never);
  }
}
