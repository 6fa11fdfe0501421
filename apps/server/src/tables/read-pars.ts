import { CodedError } from '../errors';
import { LIMITS } from '../settings/limits';
import { findColumns, listHeaders } from './columns';
import { Ambiguity } from './convention';
import { BadValue, invalidFile, shown } from './faults';
import type { Row } from './row';
import { openTable } from './table';
import { valueReaders } from './values';

const FIELDS = ['level', 'par'] as const;

function readCell<Value>(row: Row, field: (typeof FIELDS)[number], read: (cell: unknown) => Value | BadValue): Value {
  const place = `Line ${row.line}, column "${field}"`;
  try {
    const value = read(row.cells[findColumns(row.headers, [field])[field] ?? -1]);
    if (value instanceof BadValue) throw invalidFile(`${place}: ${value.detail}`);
    return value;
  } catch (error) {
    if (!(error instanceof Ambiguity)) throw error;
    throw new CodedError('invalid', 'ambiguous-number', `${place}: ${error.message} Write a par in digits alone.`);
  }
}

/** Pars by level. Any fault refuses the whole file. */
export async function readPars(bytes: Uint8Array): Promise<Record<string, number>> {
  const { headers, delimiter, batches } = await openTable([bytes], { required: FIELDS });
  const columns = findColumns(headers, FIELDS);
  const missing = FIELDS.filter((field) => columns[field] === undefined);
  if (missing.length > 0) {
    const detail = `There is no column for ${missing.join(', ')}. ${listHeaders(headers)} Name two of them level and par.`;
    throw new CodedError('invalid', 'missing-column', detail);
  }
  const readers = valueReaders({}, delimiter);
  const pars = new Map<string, number>();
  let count = 0;
  for await (const rows of batches) {
    for (const row of rows) {
      if (++count > LIMITS.reportedLevels) throw invalidFile(`There are more than ${LIMITS.reportedLevels} rows.`);
      if (row.fault) throw invalidFile(`Line ${row.line}: ${row.fault}`);
      const par = readCell(row, 'par', readers.par);
      if (par === null) continue;
      const level = readCell(row, 'level', readers.level);
      const earlier = pars.get(level) ?? par;
      if (earlier !== par) {
        throw invalidFile(
          `Line ${row.line} gives ${shown(level)} a par of ${par}, but an earlier line gives it ${earlier}.`,
        );
      }
      pars.set(level, par);
    }
  }
  return Object.fromEntries(pars);
}
