import { CodedError } from '../errors';
import { OutcomeUnknown, StoreFull, StoreUnavailable } from './event-store';

/** SQLite's and PostgreSQL's codes for a full disk. */
const DISK_FULL = /^(SQLITE_FULL|ENOSPC|53100)$/;
/** Network errors, SQLite's passing ones, and PostgreSQL's classes for connections, resources and shutdown. */
const UNREACHABLE = /^(ECONN|ETIMEDOUT|EPIPE|ENOTFOUND|EAI_AGAIN|EHOST|SQLITE_(BUSY|IOERR)|08...$|53...$|57P..$)/;
const LOST_CONNECTION = /^(Connection terminated|timeout exceeded when trying to connect)/;

/** The error for a failure of a store that may pass; null for any other. */
export function transientError(error: unknown): CodedError | null {
  const { code = '', message = '' } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  if (error instanceof StoreFull || DISK_FULL.test(code)) {
    return new CodedError(
      'full',
      'store-full',
      "The server's disk is full, so nothing was stored. Try again later.",
      5,
    );
  }
  if (error instanceof OutcomeUnknown) {
    const detail = 'The command may or may not have been stored. Send it again with the same commandId.';
    return new CodedError('unavailable', 'outcome-unknown', detail, 1);
  }
  if (error instanceof StoreUnavailable || UNREACHABLE.test(code) || LOST_CONNECTION.test(message)) {
    return new CodedError(
      'unavailable',
      'store-unavailable',
      'The server cannot reach its store just now. Try again.',
      1,
    );
  }
  return null;
}
