import { SOCKET_PATH } from '../frames';
import * as matches from '../matches';
import type { CareerAnswer, CommandAnswer, Match, OfflineAttempt, Replay } from '../matches';
import type { IdIn, OwnGame, TypesFor } from '../own-games';
import { createPlayer, type Session } from '../players';
import type { RequestOf, ResponseOf, Route } from '../route';
import { newCommandId } from './command-id';
import { fetchText, type HttpRequest } from './http';
import { Live, type Watch, type Watcher } from './live';
import { OfflineQueue, type OfflineQueueOptions } from './offline-queue';
import { retrying } from './retry';

export interface ClientOptions {
  /** The server's address, such as `http://127.0.0.1:3000` or `https://example.com/kibitz`. */
  readonly url: string;
  readonly token?: string | null;
  /** How long a request that is safe to repeat waits for an absent server. 30 seconds by default. */
  readonly retryForMs?: number;
}

/** A match, or anything else that names it and its game. */
export interface MatchRef<G extends string> {
  readonly id: string;
  readonly game: G;
}

type Repeatable = {
  /** Sent again under the same id, it takes effect once. A new one unless given. */
  readonly commandId?: string;
};

type StartOptions<G, Own extends OwnGame> = TypesFor<G, Own>['start'] & Repeatable;

/** Those of the games `G` whose start needs no options. */
type StartsBare<G, Own extends OwnGame> = G extends unknown
  ? object extends TypesFor<G, Own>['start']
    ? G
    : never
  : never;

function idOf(match: MatchRef<string> | string): string {
  return typeof match === 'string' ? match : match.id;
}

type Abortable = {
  /** Gives the request up, and rejects with the signal's reason. The server drops an analysis that nobody waits for. */
  readonly signal?: AbortSignal;
};

type RequestArgs<R extends Route> =
  object extends RequestOf<R> ? [request?: RequestOf<R> & Abortable] : [request: RequestOf<R> & Abortable];

/**
 * Kibitz over HTTP and WebSocket. It reconnects by itself, and sends a command again under the same
 * `commandId` until it is answered, so that the command takes effect once. A refusal is a `KibitzError`.
 *
 * It knows the types of the bundled games, and of those in `Own`.
 *
 * @example
 * import type game from './game';
 *
 * const client = new KibitzClient<typeof game>({ url: 'http://127.0.0.1:3000' });
 */
export class KibitzClient<Own extends OwnGame = never> {
  /** Notices and the state of the connection. The socket opens when it is first needed. */
  readonly live: Live;
  private readonly url: string;
  private readonly retryForMs: number;
  private readonly queues = new Set<Pick<OfflineQueue, 'flush' | 'close'>>();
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
    for (const queue of this.queues) void queue.flush();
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

  start<G extends StartsBare<IdIn<Own>, Own>>(game: G, options?: StartOptions<G, Own>): Promise<Match<G, Own>>;
  start<G extends IdIn<Own>>(game: G, options: StartOptions<G, Own>): Promise<Match<G, Own>>;
  start(game: string, options?: Repeatable): Promise<unknown> {
    const commandId = options?.commandId ?? newCommandId();
    return this.json(matches.startMatch, { body: { ...options, commandId, game } });
  }

  match<G extends IdIn<Own> = IdIn<Own>>(match: MatchRef<G> | string): Promise<Match<G, Own>> {
    return this.json(matches.getMatch, { params: { id: idOf(match) } });
  }

  /** The player's legal moves, each ready to `send`. None when it is not their turn. */
  async moves<G extends IdIn<Own> = IdIn<Own>>(match: MatchRef<G> | string): Promise<TypesFor<G, Own>['command'][]> {
    const params = { id: idOf(match) };
    return (await this.json<{ items: TypesFor<G, Own>['command'][] }>(matches.getMoves, { params })).items;
  }

  /** Goes over the socket when one is open, and over HTTP otherwise. */
  send<G extends IdIn<Own>>(
    { id }: MatchRef<G>,
    command: TypesFor<G, Own>['command'] & { commandId?: string; seq?: number },
  ): Promise<CommandAnswer<G, Own>> {
    const body = { ...command, commandId: command.commandId ?? newCommandId() };
    const { token } = this;
    return retrying(this.retryForMs, async () =>
      this.live.connection === 'open' && token === this.token
        ? this.live.request('command', { matchId: id, command: body })
        : (JSON.parse(await fetchText(this.url, token, matches.sendCommand, { params: { id }, body })) as unknown),
    ) as Promise<CommandAnswer<G, Own>>;
  }

  watch<G extends IdIn<Own> = IdIn<Own>>(match: MatchRef<G> | string, watcher: Watcher<G, Own>): Watch {
    return this.live.watch(idOf(match), watcher as Watcher);
  }

  /** From the player's own seat, unless asked for `as` a spectator. */
  replay<G extends IdIn<Own> = IdIn<Own>>(
    match: MatchRef<G> | string,
    { as }: { as?: 'spectator' } = {},
  ): Promise<Replay<G, Own>> {
    return this.json(matches.getReplay, { params: { id: idOf(match) }, query: { as } });
  }

  analysis<G extends IdIn<Own> = IdIn<Own>>(match: MatchRef<G> | string): Promise<TypesFor<G, Own>['analysis']> {
    return this.json(matches.getAnalysis, { params: { id: idOf(match) } });
  }

  career<G extends IdIn<Own>>(game: G): Promise<TypesFor<G, Own>['careerView']> {
    return this.json(matches.getCareer, { params: { game } });
  }

  sendToCareer<G extends IdIn<Own>>(
    game: G,
    command: TypesFor<G, Own>['careerCommand'] & Repeatable,
  ): Promise<CareerAnswer<G, Own>> {
    const body = { ...command, commandId: command.commandId ?? newCommandId() };
    return this.json(matches.sendCareerCommand, { params: { game }, body });
  }

  /** Sends an attempt that was played offline, now. `offlineQueue` keeps one until it can be sent. */
  upload<G extends IdIn<Own>>(game: G, attempt: OfflineAttempt<G, Own> & Repeatable): Promise<Match<G, Own>> {
    const body = { ...attempt, game, commandId: attempt.commandId ?? newCommandId() };
    return this.json(matches.uploadAttempt, { body });
  }

  /** One player's queue of attempts that were played offline. It begins to send what its storage already holds. */
  offlineQueue(options: OfflineQueueOptions<Own>): OfflineQueue<Own> {
    const queue: OfflineQueue<Own> = new OfflineQueue(
      { url: this.url, token: () => this.currentToken, onClose: () => this.queues.delete(queue) },
      options,
    );
    this.queues.add(queue);
    void queue.flush();
    return queue;
  }

  close(): void {
    this.live.close();
    for (const queue of this.queues) queue.close();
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
