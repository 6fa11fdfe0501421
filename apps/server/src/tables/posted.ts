import { RESULT_FIELDS, type PostedResult, type ResultField } from '#protocol/results';
import { CodedError } from '../errors';
import { Ambiguity } from './convention';
import { BadValue } from './faults';
import { readId } from './names';
import type { ReportedResult } from './result';
import { valueReaders } from './values';

const ADVICE = { date: 'Send it as ISO 8601, such as 2026-03-04T10:00:00Z.', number: 'Send it as a JSON number.' };

function invalidBody(path: string, detail: string): CodedError {
  return new CodedError('invalid', 'invalid-body', `${path}: ${detail}`);
}

/** Reads results as the rows of a file are read, so that an attempt is the same by either way. */
export function readPosted(results: readonly PostedResult[]): ReportedResult[] {
  const readers = valueReaders({}, null);
  return results.map((posted, index) => {
    const result: Partial<Record<ResultField, unknown>> = {};
    for (const field of RESULT_FIELDS) {
      try {
        const value = readers[field](posted[field]);
        if (value instanceof BadValue) throw invalidBody(`results[${index}].${field}`, value.detail);
        result[field] = value;
      } catch (error) {
        if (!(error instanceof Ambiguity)) throw error;
        throw invalidBody(`results[${index}].${field}`, `${error.message} ${ADVICE[error.topic]}`);
      }
    }
    return result as ReportedResult;
  });
}

/** A player's id, as it would be read from a file. */
export function readPlayerId(value: string | number): string {
  const id = readId(value);
  if (id instanceof BadValue) throw invalidBody("A player's id", id.detail);
  return id;
}
