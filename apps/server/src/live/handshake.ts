import type { IncomingMessage } from 'node:http';
import type { FastifyInstance } from 'fastify';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { quote } from '#game/issue-words';
import { SOCKET_PATH } from '#protocol/frames';
import { CodedError } from '../errors';
import { failureOf, sendFailure, type Failure } from '../http/problem';
import type { Log } from '../runtime/log';
import type { Settings } from '../settings/settings';

/** Anyone can be refused, and a page tries again every few seconds. */
const LOGGED_REFUSALS = { points: 5, duration: 60 };
const UPGRADE_REQUIRED = 426;

/** What proxies added to a forwarding header, the nearest last. Empty unless the operator trusts them. */
function forwarded({ headers }: IncomingMessage, name: string, { trustProxy }: Settings): string[] {
  if (trustProxy === 0) return [];
  const hops = String(headers[name] ?? '').split(',');
  return hops
    .map((hop) => hop.trim())
    .filter(Boolean)
    .slice(-trustProxy);
}

export function addressOf(request: IncomingMessage, settings: Settings): string {
  return forwarded(request, 'x-forwarded-for', settings)[0] ?? request.socket.remoteAddress ?? '';
}

/** A host without a port stands for any, since proxies drop it: nginx's `$host` does. */
function isHostOf(page: URL, host: string): boolean {
  const named = URL.parse(`${page.protocol}//${host}`);
  return /:\d+$/.test(host) ? named?.host === page.host : named?.hostname === page.hostname;
}

/** Programs send no origin. A page must be the server's own, or one that the operator has listed. */
function originAllowed(request: IncomingMessage, settings: Settings): boolean {
  const { origin, host = '' } = request.headers;
  if (origin === undefined) return true;
  const page = URL.parse(origin);
  if (!page) return false;
  if (settings.origins.includes(page.origin) || URL.parse(settings.publicUrl ?? '')?.origin === page.origin)
    return true;
  return [host, ...forwarded(request, 'x-forwarded-host', settings)].some((each) => isHostOf(page, each));
}

/** Decides who may open a socket, and tells the caller and the log why one may not. */
export class Handshakes {
  private readonly logged = new RateLimiterMemory(LOGGED_REFUSALS);

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  refusal(request: IncomingMessage): Failure | null {
    if (originAllowed(request, this.settings)) return null;
    const detail =
      `Pages from ${quote(request.headers.origin ?? '')} may not open a socket. If that is this server's own address, ` +
      'set KIBITZ_PUBLIC_URL to it, or have the proxy pass the Host header on. If it is another site, list it in KIBITZ_ORIGINS.';
    return this.refuse(request, failureOf(new CodedError('forbidden', 'origin-refused', detail)));
  }

  /**
   * A proxy that drops `Upgrade` turns a handshake into a plain GET. And a page cannot read the answer to a handshake,
   * so it asks with a POST, which bears its origin too.
   */
  answerPlainRequests(fastify: FastifyInstance): void {
    const detail = 'This path takes only WebSockets. A proxy in front must pass on the Upgrade and Connection headers.';
    const notUpgraded = failureOf(new CodedError('invalid', 'upgrade-required', detail), UPGRADE_REQUIRED);
    fastify.route({
      method: ['GET', 'POST'],
      url: SOCKET_PATH,
      handler: ({ raw }, reply) => sendFailure(reply, this.refusal(raw) ?? this.refuse(raw, notUpgraded)),
    });
  }

  private refuse({ headers }: IncomingMessage, failure: Failure): Failure {
    if (headers['sec-websocket-key'] === undefined) return failure;
    const { code, detail } = failure.problem;
    const { origin, host, 'x-forwarded-host': forwardedHost } = headers;
    this.logged.consume(code).then(
      () => this.log.warn({ code, detail, origin, host, forwardedHost }, 'A socket was refused'),
      () => undefined,
    );
    return failure;
  }
}
