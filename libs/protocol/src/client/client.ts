import type { GameId, TypesByGame } from '#engines/registry';
import { SOCKET_PATH } from '../frames';
import * as matches from '../matches';
import type { CareerAnswer, CommandAnswer, Match, Replay } from '../matches';
import { createPlayer, type Session } from '../players';
import type { RequestOf, ResponseOf, Route } from '../route';
import { newCommandId } from './command-id';
import { fetchText, type HttpRequest } from './http';
import { Live, type Watch, type Watcher } from './live';
import { retrying } from './retry';

export interface ClientOptions {
  /** The server's origin, such as `http://127.0.0.1:3000`. */
  readonly url: string;
  readonly token?: string | null;
  /** How long a request that is safe to repeat waits for an absent server. 30 seconds by default. */
  readonly retryForMs?: number;
}

/** A match, or anything else that names it and its game. */
export interface MatchRef<G extends GameId> {
  readonly id: string;
  readonly game: G;
}

type RequestArgs<R extends Route> = object extends RequestOf<R> ? [request?: RequestOf<R>] : [request: RequestOf<R>];

/**
 * Kibitz over HTTP and WebSocket. It reconnects by itself, and sends a command again under the same
 * `commandId` until it is answered, so that the command takes effect once. A refusal is a `KibitzError`.
 */
export class KibitzClient {
  /** Notices and the state of the connection. The socket opens when it is first needed. */
  readonly live: Live;
  private readonly url: string;
  private readonly retryForMs: number;
  private currentToken: string | null;

  constructor({ url, token = null, retryForMs = 30_000 }: ClientOptions) {
    this.url = url.replace(/\/+$/, '');
    this.currentToken = token;
    this.retryForMs = retryForMs;
    this.live = new Live(this.url.replace(/^http/, 'ws') + SOCKET_PATH, () => this.currentToken);
  }

  get token(): string | null {
    return this.currentToken;
  }

  set token(token: string | null) {
    if (token === this.currentToken) return;
    this.currentToken = token;
    this.live.renew();
  }

  /** Calls any route of the API. */
  async call<R extends Route>(route: R, ...[request]: RequestArgs<R>): Promise<ResponseOf<R>> {
    return this.json(route, request ?? {});
  }

  /** The answer as text, for `format=csv` and downloads. */
  text<R extends Route>(route: R, ...[request]: RequestArgs<R>): Promise<string> {
    return this.fetch(route, request ?? {});
  }

  /** Creates a player and acts as that player from then on. */
  async createPlayer(body: { name?: string; timeZone?: string } = {}): Promise<Session> {
    const session = await this.call(createPlayer, { body });
    this.token = session.token;
    return session;
  }

  start<G extends GameId>(game: G, options: Partial<TypesByGame[G]['start']> = {}): Promise<Match<G>> {
    return this.json(matches.startMatch, { body: { commandId: newCommandId(), ...options, game } });
  }

  match<G extends GameId = GameId>(id: string): Promise<Match<G>> {
    return this.json(matches.getMatch, { params: { id } });
  }

  /** Goes over the socket when one is open, and over HTTP otherwise. */
  send<G extends GameId>(
    { id }: MatchRef<G>,
    command: TypesByGame[G]['command'] & { commandId?: string; seq?: number },
  ): Promise<CommandAnswer<G>> {
    const body = { ...command, commandId: command.commandId ?? newCommandId() };
    const { token } = this;
    return retrying(this.retryForMs, async () =>
      this.live.connection === 'open' && token === this.token
        ? this.live.request('command', { matchId: id, command: body })
        : (JSON.parse(await fetchText(this.url, token, matches.sendCommand, { params: { id }, body })) as unknown),
    ) as Promise<CommandAnswer<G>>;
  }

  watch<G extends GameId = GameId>(matchId: string, watcher: Watcher<G>): Watch {
    return this.live.watch(matchId, watcher);
  }

  replay<G extends GameId = GameId>(id: string): Promise<Replay<G>> {
    return this.json(matches.getReplay, { params: { id } });
  }

  analysis<G extends GameId = GameId>(id: string): Promise<TypesByGame[G]['analysis']> {
    return this.json(matches.getAnalysis, { params: { id } });
  }

  career<G extends GameId>(game: G): Promise<TypesByGame[G]['careerView']> {
    return this.json(matches.getCareer, { params: { game } });
  }

  sendToCareer<G extends GameId>(game: G, command: TypesByGame[G]['careerCommand']): Promise<CareerAnswer<G>> {
    const body = { commandId: newCommandId(), ...(command as object) };
    return this.json(matches.sendCareerCommand, { params: { game }, body });
  }

  close(): void {
    this.live.close();
  }

  private async json<Value>(route: Route, request: HttpRequest): Promise<Value> {
    return JSON.parse(await this.fetch(route, request)) as Value;
  }

  private fetch(route: Route, request: HttpRequest): Promise<string> {
    const { body } = request;
    const repeatable = route.method === 'GET' || (typeof body === 'object' && body !== null && 'commandId' in body);
    // A retry is the same player's, even if the client has signed in as another meanwhile.
    const { token } = this;
    return retrying(repeatable ? this.retryForMs : 0, () => fetchText(this.url, token, route, request));
  }
}
