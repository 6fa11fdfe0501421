import { REPORTED_FIELDS } from '#protocol/figures';
import {
  isRequired,
  REQUIRED_FIELDS,
  RESULT_FIELDS,
  NO_COLUMN,
  type BadRow,
  type ReadOptions,
  type ResultField,
} from '#protocol/results';
import { CodedError } from '../errors';
import { findColumns, listHeaders, type Columns } from './columns';
import { Ambiguity } from './convention';
import { BadValue, shown } from './faults';
import { lookalike } from './lookalikes';
import type { ReportedResult } from './result';
import type { Row, Table } from './row';
import { openTable } from './table';
import { valueReaders, type ValueReaders } from './values';

export interface ResultBatch {
  results: ReportedResult[];
  badRows: BadRow[];
  /** In the last batch alone. */
  warnings?: string[];
}

const BATCH_ROWS = 2000;
const ADVICE = {
  date: 'All dates must have one order, which --date-order dmy or --date-order mdy names.',
  number: 'All numbers must have one decimal mark, which --decimal point or --decimal comma names.',
};

function columnFlag(field: ResultField, header: string): string {
  return `--column ${field}=${/^[\w.]+$/.test(header) ? header : shown(header).replace(/[$`\\]/g, '\\$&')}`;
}

function matchHeaders(
  headers: readonly string[],
  options: ReadOptions,
): { columns: Columns<ResultField>; unused: string[] } {
  const columns = findColumns(headers, RESULT_FIELDS, options);
  return { columns, unused: headers.filter((_, at) => !Object.values(columns).includes(at)) };
}

function missingColumns(missing: ResultField[], headers: readonly string[], options: ReadOptions): CodedError {
  const names = missing.map((field) => (options[field] === undefined ? field : `${field} (${shown(options[field])})`));
  const { columns, unused } = matchHeaders(headers, options);
  // The optional fields too, or whoever takes the advice would lose their moves unawares.
  const flags = RESULT_FIELDS.flatMap((field) => {
    if (columns[field] !== undefined || (options[field] === NO_COLUMN && !isRequired(field))) return [];
    const header = lookalike(field, unused);
    return header !== undefined || missing.includes(field) ? columnFlag(field, header ?? 'HEADER') : [];
  });
  const detail = `There is no column for ${names.join(', ')}. ${listHeaders(headers)} Try ${flags.join(' ')}`;
  return new CodedError('invalid', 'missing-column', detail);
}

/** A column that looks like a field is never taken for it unasked, but to pass it over in silence would mislead. */
function unusedColumns(headers: readonly string[], options: ReadOptions): string[] {
  const { columns, unused } = matchHeaders(headers, options);
  return REPORTED_FIELDS.flatMap((field) => {
    const header = columns[field] === undefined && options[field] === undefined && lookalike(field, unused);
    if (!header) return [];
    const cost = field === 'time' ? ', so first attempts go by the order of the rows' : '';
    const remedy = `If it holds ${field}, withdraw this ingest and add ${columnFlag(field, header)}`;
    return `The column ${shown(header)} was not read${cost}. ${remedy}; if not, --column ${field}=- says so.`;
  });
}

function ambiguous({ topic, message }: Ambiguity, line: number, header: string | undefined): CodedError {
  const detail = `Line ${line}, column ${shown(header)}: ${message} ${ADVICE[topic]}`;
  if (topic === 'date') return new CodedError('invalid', 'ambiguous-date', detail);
  return new CodedError('invalid', 'ambiguous-number', detail);
}

function readRow(
  { line, headers, cells }: Row,
  columns: Columns<ResultField>,
  readers: ValueReaders,
): ReportedResult | BadRow {
  const result: Partial<Record<ResultField, unknown>> = {};
  for (const field of RESULT_FIELDS) {
    const at = columns[field];
    const header = at === undefined ? undefined : headers[at];
    try {
      const value = readers[field](at === undefined ? undefined : cells[at]);
      if (value instanceof BadValue) {
        return header === undefined
          ? { line, column: null, detail: `It has no ${field}.` }
          : { line, column: header, detail: value.detail };
      }
      result[field] = value;
    } catch (error) {
      throw error instanceof Ambiguity ? ambiguous(error, line, header) : error;
    }
  }
  return result as ReportedResult;
}

async function* resultsOf(table: Table, options: ReadOptions): AsyncGenerator<ResultBatch> {
  const readers = valueReaders(options, table.delimiter);
  let { headers } = table;
  let columns = findColumns(headers, RESULT_FIELDS, options);
  const isWanted = (field: ResultField): boolean => isRequired(field) || (options[field] ?? NO_COLUMN) !== NO_COLUMN;
  let missing = RESULT_FIELDS.filter((field) => isWanted(field) && columns[field] === undefined);
  // A JSON key may first appear on the last line.
  if (missing.some((field) => table.delimiter !== null || isRequired(field)))
    throw missingColumns(missing, headers, options);

  for await (const rows of table.batches) {
    for (let start = 0; start < rows.length; start += BATCH_ROWS) {
      const batch: ResultBatch = { results: [], badRows: [] };
      for (const row of rows.slice(start, start + BATCH_ROWS)) {
        if (row.headers !== headers) {
          headers = row.headers;
          columns = findColumns(headers, RESULT_FIELDS, options);
          missing = missing.filter((field) => columns[field] === undefined);
        }
        const read = row.fault ? { line: row.line, column: null, detail: row.fault } : readRow(row, columns, readers);
        if ('detail' in read) batch.badRows.push(read);
        else batch.results.push(read);
      }
      yield batch;
    }
  }
  if (missing.length > 0) throw missingColumns(missing, table.headers, options);
  const warnings = unusedColumns(table.headers, options);
  if (warnings.length > 0) yield { results: [], badRows: [], warnings };
}

/** The attempts of a file, in its order and in constant memory. A fault of the whole file is thrown where it is met. */
export async function* readResults(
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions,
): AsyncGenerator<ResultBatch> {
  const source = (async function* () {
    yield* bytes;
  })();
  try {
    yield* resultsOf(await openTable(source, { required: REQUIRED_FIELDS }), options);
  } finally {
    // A file that is refused at its header is closed too.
    await source.return();
  }
}
