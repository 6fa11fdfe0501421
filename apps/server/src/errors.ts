import type { Refusal, RefusalKind, Result } from '#game/refusal';
import type { Problem } from '#protocol/common';
import { ROLES_WITH, type Role, type StaffAccess } from '#protocol/roles';

/** A reason not to go on that fits one line and needs no stack trace. */
export class StartupError extends Error {}

export type ErrorKind =
  RefusalKind | 'unauthenticated' | 'too-large' | 'unanswerable' | 'throttled' | 'internal' | 'unavailable' | 'full';

/** A "no" that its caller may be told. Any layer throws it; HTTP, sockets and the command line each word it. */
export class CodedError extends Error {
  constructor(
    readonly kind: ErrorKind,
    readonly code: string,
    detail: string,
    readonly retryAfterSeconds?: number,
    readonly fields?: Pick<Problem, 'move' | 'ban'>,
  ) {
    super(detail);
  }

  static from({ kind, code, detail, move }: Refusal): CodedError {
    return new CodedError(kind, code, detail, undefined, move && { move });
  }

  /** The fault is the server's, so the same request may succeed later. */
  get isServerFault(): boolean {
    return this.kind === 'internal' || this.kind === 'unavailable' || this.kind === 'full';
  }
}

/** The value, or the refusal thrown. */
export function demand<Value>(result: Result<Value>): Value {
  if (!result.ok) throw CodedError.from(result);
  return result.value;
}

export function shuttingDown(): CodedError {
  return new CodedError('unavailable', 'shutting-down', 'The server is stopping. Try again in a moment.');
}

/** Nobody reads it. It is the caller's doing, so it is not logged as a failure. */
export function abandoned(): CodedError {
  return new CodedError('invalid', 'bad-request', 'The client left before it was answered.');
}

export function signInNeeded(as: 'player' | StaffAccess): CodedError {
  const how =
    as === 'player'
      ? "a player's token, which POST /api/v1/players gives"
      : `a token with the role ${rolesWith(as)}, or the designer token; see \`kibitz token\``;
  return new CodedError('unauthenticated', 'token-required', `This needs ${how}.`);
}

export function rolesWith(access: StaffAccess): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(ROLES_WITH[access]);
}

/** The code is the one that programs know from when the designer was all the staff. */
export function staffOnly(access: StaffAccess, action = 'do this'): CodedError {
  const detail = `Only staff with the role ${rolesWith(access)} may ${action}. \`kibitz token\` prints the designer's sign-in link.`;
  return new CodedError('forbidden', 'designer-only', detail);
}

export function wrongRole(role: Role, access: StaffAccess): CodedError {
  return new CodedError('forbidden', 'wrong-role', `This needs the role ${rolesWith(access)}, and yours is ${role}.`);
}
