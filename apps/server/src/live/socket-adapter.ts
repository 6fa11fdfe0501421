import type { IncomingMessage } from 'node:http';
import type { INestApplicationContext } from '@nestjs/common';
import { WsAdapter } from '@nestjs/platform-ws';
import type { ServerOptions } from 'ws';
import { LIMITS } from '../settings/limits';
import type { Settings } from '../settings/settings';

type Verdict = (allowed: boolean, status?: number, reason?: string) => void;

/** A frame this large is still read, so that it can be refused by name; a larger one closes the socket. */
const READABLE_FRAME_BYTES = 4 * LIMITS.frameBytes;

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

/** Programs send no origin. A page must be the server's own, or one that the operator has listed. */
function originAllowed(request: IncomingMessage, settings: Settings): boolean {
  const { origin, host } = request.headers;
  if (origin === undefined || settings.origins.includes(origin)) return true;
  return (
    URL.canParse(origin) && [host, ...forwarded(request, 'x-forwarded-host', settings)].includes(new URL(origin).host)
  );
}

export class SocketAdapter extends WsAdapter {
  constructor(
    app: INestApplicationContext,
    private readonly settings: Settings,
  ) {
    super(app);
  }

  override create(port: number, options: { path?: string }): unknown {
    const checks: ServerOptions = {
      maxPayload: READABLE_FRAME_BYTES,
      verifyClient: ({ req }: { req: IncomingMessage }, verdict: Verdict) =>
        verdict(originAllowed(req, this.settings), 403, 'This origin is not listed in KIBITZ_ORIGINS'),
    };
    return super.create(port, { ...options, ...checks });
  }

  /** Nest would log each client's protocol error as the server's own, which lets anyone flood the log. */
  override bindErrorHandler(server: unknown): unknown {
    return server;
  }

  /** The gateway reads frames itself: Nest's dispatch drops malformed and unknown ones unanswered. */
  override bindMessageHandlers(): void {}
}
