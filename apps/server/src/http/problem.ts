import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Problem } from '#protocol/common';
import { CodedError, type ErrorKind } from '../errors';
import { Log } from '../runtime/log';
import { LIMITS } from '../settings/limits';
import { AppendTooLarge } from '../store/event-store';
import { transientError } from '../store/failures';
import { sendNotFoundPage } from './dashboard';

const STATUS_OF: Readonly<Record<ErrorKind, number>> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  missing: 404,
  conflict: 409,
  'too-large': 413,
  unanswerable: 422,
  throttled: 429,
  internal: 500,
  unavailable: 503,
  full: 507,
};

/** A failure as HTTP and the socket both give it. */
export interface Failure {
  readonly problem: Problem;
  readonly retryAfterSeconds?: number;
}

export function failureOf(
  { kind, code, message, retryAfterSeconds, fields }: CodedError,
  status = STATUS_OF[kind],
): Failure {
  return {
    problem: { status, title: STATUS_CODES[status] ?? 'Error', code, detail: message, ...fields },
    retryAfterSeconds,
  };
}

/** Words any error for the caller. What is the server's own fault is logged, and not shown. */
export function toFailure(error: unknown, log: Log): Failure {
  if (error instanceof CodedError) return failureOf(error);
  const { message = '', statusCode } = error as { message?: string; statusCode?: number };
  const status = error instanceof HttpException ? error.getStatus() : (statusCode ?? 500);

  if (status === 413 || error instanceof AppendTooLarge) {
    const limits = `${LIMITS.bodyBytes / 1024} KiB, ${LIMITS.bulkBytes / 2 ** 20} MiB for results or rules, or ${LIMITS.uploadBytes / 2 ** 20} MiB for a file`;
    return failureOf(new CodedError('too-large', 'too-large', `This is too large. A body may take ${limits}.`));
  }
  if (status === 404) {
    return failureOf(new CodedError('missing', 'route-not-found', 'No such route. /api/v1/openapi.json lists them.'));
  }
  if (status < 500) return failureOf(new CodedError('invalid', 'bad-request', message), status);

  const transient = transientError(error);
  if (transient) log.warn({ code: transient.code, cause: message }, 'A request failed on the store');
  else log.error({ err: error }, 'A request failed');
  const detail = 'Something went wrong on the server; its log has the cause.';
  return failureOf(transient ?? new CodedError('internal', 'internal-error', detail));
}

export function sendFailure(reply: FastifyReply, { problem, retryAfterSeconds }: Failure): void {
  if (retryAfterSeconds !== undefined) reply.header('retry-after', retryAfterSeconds);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  reply.removeHeader('content-disposition');
  void reply.status(problem.status).type('application/problem+json').send(JSON.stringify(problem));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(
    private readonly log: Log,
    private readonly basePath: string,
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const failure = toFailure(error, this.log);
    if (failure.problem.code !== 'route-not-found' || !sendNotFoundPage(reply, this.basePath))
      sendFailure(reply, failure);
  }
}
