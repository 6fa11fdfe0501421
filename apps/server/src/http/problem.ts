import { STATUS_CODES } from 'node:http';
import type { Refusal, RefusalKind, Result } from '#engines/core/refusal';
import type { Problem } from '#protocol/common';

const STATUS_BY_KIND: Record<RefusalKind, number> = { invalid: 400, forbidden: 403, missing: 404, conflict: 409 };

/** A coded "no", thrown by any service and answered alike over HTTP and WebSocket. */
export class ProblemError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(detail);
  }

  static from({ kind, code, detail }: Refusal): ProblemError {
    return new ProblemError(STATUS_BY_KIND[kind], code, detail);
  }

  get body(): Problem {
    const { status, code, message } = this;
    return { status, title: STATUS_CODES[status] ?? 'Error', code, detail: message };
  }
}

/** The value, or the refusal thrown as a problem. */
export function demand<Value>(result: Result<Value>): Value {
  if (!result.ok) throw ProblemError.from(result);
  return result.value;
}

export function shuttingDown(): ProblemError {
  return new ProblemError(503, 'shutting-down', 'The server is stopping. Try again in a moment.');
}

export function signInNeeded(as: 'player' | 'designer'): ProblemError {
  const how =
    as === 'player' ? "a player's token, which POST /api/v1/players gives" : 'the designer token; see `kibitz token`';
  return new ProblemError(401, 'token-required', `This needs ${how}.`);
}
