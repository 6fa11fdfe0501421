import { counted, quote } from '#game/issue-words';
import type { BadRow } from '#protocol/results';
import { CodedError } from '../errors';
import { LIMITS } from '../settings/limits';
import type { ResultBatch } from '../tables/read-results';
import type { Staging } from './staging';

const BAD_ROWS_KEPT = 20;
const BAD_ROWS_NAMED = 5;

/** A file, or with no name a post. */
export interface Source {
  readonly name: string | null;
  readonly batches: AsyncIterable<ResultBatch> | Iterable<ResultBatch>;
}

export interface Checked {
  readonly name: string | null;
  readonly good: number;
  readonly skipped: number;
  readonly levels: number;
  /** The first few. */
  readonly badRows: BadRow[];
  readonly warnings: string[];
}

export function describeBadRow({ line, column, detail }: BadRow): string {
  return `Line ${line}${column === null ? '' : `, column ${quote(column)}`}: ${detail}`;
}

/** Reads a source whole into the staging. `allLevels` are the game's, and gains the source's. */
export async function stage(
  staging: Staging,
  file: number,
  { name, batches }: Source,
  allLevels: Set<string>,
  skipBadRows: boolean,
): Promise<Checked> {
  const [levels, badRows, warnings] = [new Set<string>(), [] as BadRow[], [] as string[]];
  let [good, skipped] = [0, 0];
  try {
    for await (const batch of batches) {
      for (const { level } of batch.results) if (levels.size < levels.add(level).size) allLevels.add(level);
      if (allLevels.size > LIMITS.reportedLevels) throw tooManyLevels();
      good += batch.results.length;
      skipped += batch.badRows.length;
      badRows.push(...batch.badRows.slice(0, BAD_ROWS_KEPT - badRows.length));
      warnings.push(...(batch.warnings ?? []));
      if (skipped === 0 || skipBadRows) staging.add(file, batch.results, name === null);
    }
    if (skipped > 0 && (!skipBadRows || good === 0)) throw refusedRows(badRows, skipped, good);
  } catch (error) {
    throw name === null ? error : inFile(name, error);
  }
  return { name, good, skipped, levels: levels.size, badRows, warnings };
}

export function inFile(name: string, error: unknown): unknown {
  return error instanceof CodedError ? new CodedError(error.kind, error.code, `${name}: ${error.message}`) : error;
}

function tooManyLevels(): CodedError {
  const limit = `A reported game may have ${LIMITS.reportedLevels.toLocaleString('en')} levels`;
  return new CodedError('invalid', 'too-many-levels', `${limit}, and this would give it more. Is \`level\` right?`);
}

function refusedRows(first: readonly BadRow[], bad: number, good: number): CodedError {
  const named = first.slice(0, BAD_ROWS_NAMED).map(describeBadRow);
  const lines = [
    `${counted(bad, 'row')} of ${(bad + good).toLocaleString('en')} cannot be read, so nothing was stored.`,
    ...named,
    ...(bad > named.length ? [`And ${(bad - named.length).toLocaleString('en')} more.`] : []),
    good > 0 ? 'Correct the file, or leave such rows out with --skip-bad-rows.' : 'Are the columns matched rightly?',
  ];
  return new CodedError('invalid', 'bad-rows', lines.join('\n'));
}
