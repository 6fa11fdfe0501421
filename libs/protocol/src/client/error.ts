import type { Problem } from '../common';
import type { ErrorCode } from '../error-codes';

/** A refusal from the server, or with status 0, a server that could not be reached. */
export class KibitzError extends Error {
  readonly status: number;
  readonly code: ErrorCode;
  /** The first move of an offline attempt that was refused. */
  readonly move?: Problem['move'];
  /** With the code `banned`: why, and until when. */
  readonly ban?: Problem['ban'];

  constructor({ status, code, detail, move, ban }: Omit<Problem, 'title'>) {
    super(detail);
    this.name = 'KibitzError';
    this.status = status;
    this.code = code as ErrorCode;
    if (move) this.move = move;
    if (ban) this.ban = ban;
  }

  /** Whether the same request, sent again later, may well succeed. */
  get passing(): boolean {
    return [0, 502, 503, 504].includes(this.status);
  }
}

export function unreachable(url: string): KibitzError {
  const advice = /^(https?|wss?):/i.test(url)
    ? 'Check that it is running, then try again'
    : 'Begin its address with http://';
  const detail = `The server at ${url} did not answer. ${advice}.`;
  return new KibitzError({ status: 0, code: 'unreachable', detail });
}

export function clientClosed(): KibitzError {
  return new KibitzError({ status: 499, code: 'client-closed', detail: 'The client was closed.' });
}
