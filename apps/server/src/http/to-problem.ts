import { HttpException } from '@nestjs/common';
import type { Log } from '../ops/log';
import { AppendTooLarge, OutcomeUnknown, StoreFull, StoreUnavailable } from '../store/event-store';
import { LIMITS } from './limits';
import { ProblemError } from './problem';

/** SQLite's and PostgreSQL's codes for a full disk. */
const DISK_FULL = /^(SQLITE_FULL|ENOSPC|53100)$/;
/** Network errors, SQLite's passing ones, and PostgreSQL's classes for connections, resources and shutdown. */
const UNREACHABLE = /^(ECONN|ETIMEDOUT|EPIPE|ENOTFOUND|EAI_AGAIN|EHOST|SQLITE_(BUSY|IOERR)|08...$|53...$|57P..$)/;
const LOST_CONNECTION = /^(Connection terminated|timeout exceeded when trying to connect)/;

/** Words any failure for the caller. What is the server's own fault is logged, and not shown. */
export function toProblem(error: unknown, log: Log): ProblemError {
  if (error instanceof ProblemError) return error;
  const { code = '', message = '', statusCode } = error as { code?: unknown; message?: string; statusCode?: number };
  const status = error instanceof HttpException ? error.getStatus() : (statusCode ?? 500);

  if (status === 413 || error instanceof AppendTooLarge) {
    const limits = `${LIMITS.bodyBytes / 1024} KiB, or ${LIMITS.uploadBytes / 2 ** 20} MiB for a file`;
    return new ProblemError(413, 'too-large', `This is too large. A body may take ${limits}.`);
  }
  if (status === 404)
    return new ProblemError(404, 'route-not-found', 'No such route. /api/v1/openapi.json lists them.');
  if (status < 500) return new ProblemError(status, 'bad-request', message);

  const passing = passingProblem(error, String(code), message);
  if (passing) log.warn({ code: passing.code, cause: message }, 'A request failed on the store');
  else log.error({ err: error }, 'A request failed');
  return (
    passing ?? new ProblemError(500, 'internal-error', 'Something went wrong on the server; its log has the cause.')
  );
}

function passingProblem(error: unknown, code: string, message: string): ProblemError | null {
  if (error instanceof StoreFull || DISK_FULL.test(code)) {
    return new ProblemError(507, 'store-full', "The server's disk is full, so nothing was stored. Try again later.", 5);
  }
  if (error instanceof OutcomeUnknown) {
    const detail = 'The command may or may not have been stored. Send it again with the same commandId.';
    return new ProblemError(503, 'outcome-unknown', detail, 1);
  }
  if (error instanceof StoreUnavailable || UNREACHABLE.test(code) || LOST_CONNECTION.test(message)) {
    return new ProblemError(503, 'store-unavailable', 'The server cannot reach its store just now. Try again.', 1);
  }
  return null;
}
