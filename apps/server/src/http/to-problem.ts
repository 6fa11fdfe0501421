import { HttpException } from '@nestjs/common';
import type { Log } from '../ops/log';
import { AppendTooLarge } from '../store/event-store';
import { LIMITS } from './limits';
import { passingProblem } from './passing-problem';
import { ProblemError } from './problem';

/** Words any failure for the caller. What is the server's own fault is logged, and not shown. */
export function toProblem(error: unknown, log: Log): ProblemError {
  if (error instanceof ProblemError) return error;
  const { message = '', statusCode } = error as { message?: string; statusCode?: number };
  const status = error instanceof HttpException ? error.getStatus() : (statusCode ?? 500);

  if (status === 413 || error instanceof AppendTooLarge) {
    const limits = `${LIMITS.bodyBytes / 1024} KiB, or ${LIMITS.uploadBytes / 2 ** 20} MiB for a file`;
    return new ProblemError(413, 'too-large', `This is too large. A body may take ${limits}.`);
  }
  if (status === 404)
    return new ProblemError(404, 'route-not-found', 'No such route. /api/v1/openapi.json lists them.');
  if (status < 500) return new ProblemError(status, 'bad-request', message);

  const passing = passingProblem(error);
  if (passing) log.warn({ code: passing.code, cause: message }, 'A request failed on the store');
  else log.error({ err: error }, 'A request failed');
  return (
    passing ?? new ProblemError(500, 'internal-error', 'Something went wrong on the server; its log has the cause.')
  );
}
