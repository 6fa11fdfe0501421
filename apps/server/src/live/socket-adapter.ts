import type { IncomingMessage } from 'node:http';
import type { INestApplicationContext } from '@nestjs/common';
import { WsAdapter } from '@nestjs/platform-ws';
import type { ServerOptions } from 'ws';
import { LIMITS } from '../settings/limits';
import type { Handshakes } from './handshake';

type Verdict = (allowed: boolean, status?: number, body?: string, headers?: Record<string, string>) => void;

/** A frame this large is still read, so that it can be refused by name; a larger one closes the socket. */
const READABLE_FRAME_BYTES = 4 * LIMITS.frameBytes;

export class SocketAdapter extends WsAdapter {
  constructor(
    app: INestApplicationContext,
    private readonly handshakes: Handshakes,
  ) {
    super(app);
  }

  override create(port: number, options: { path?: string }): unknown {
    const checks: ServerOptions = {
      maxPayload: READABLE_FRAME_BYTES,
      verifyClient: ({ req }: { req: IncomingMessage }, verdict: Verdict) => {
        const problem = this.handshakes.refusal(req)?.problem;
        if (!problem) return verdict(true);
        verdict(false, problem.status, JSON.stringify(problem), { 'Content-Type': 'application/problem+json' });
      },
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
