import { CodedError } from '../errors';
import { textOf } from './row';

const SHOWN_LENGTH = 60;

/** Why a cell cannot be read. It is returned, since a throw costs more than a row, and every row may be bad. */
export class BadValue {
  constructor(readonly detail: string) {}
}

/** A value as a message may hold it: short, and with nothing that a terminal would act on. */
export function shown(value: unknown): string {
  const text = textOf(value);
  const short = text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text;
  return `"${short.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, '\uFFFD')}"`;
}

export function invalidFile(detail: string): CodedError {
  return new CodedError('invalid', 'invalid-file', detail);
}

export function notText(): CodedError {
  return new CodedError('invalid', 'invalid-encoding', 'This is not UTF-8 text. Save it as CSV UTF-8, and try again.');
}
