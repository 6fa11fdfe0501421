import { CsvRecords, type CsvRecord } from './csv-records';
import { invalidFile } from './faults';
import { resembledField } from './lookalikes';

export interface Header extends CsvRecord {
  readonly delimiter: string;
}

const DELIMITERS = [',', ';', '\t', '|'];
const SEARCHED_LINES = 100;
/** Excel's way to name the delimiter. */
const SEP_LINE = /^"?sep=([^\n"])"?[,;\t]*\n/i;
/** A number, a date or a truth value, which no column is named. */
const VALUE = /^([-+]?\d[\d\s.,:/+TZ-]*(UTC)?|true|false|yes|no)$/i;

function filledWidth({ cells }: CsvRecord): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

/** What speaks for a record being the header, the weightiest first. */
function evidence(record: CsvRecord, below: CsvRecord[], required: readonly string[]): number[] {
  const fields = new Set<string>(record.cells.flatMap((cell) => resembledField(cell) ?? []));
  const fits = below.some((row) => filledWidth(row) <= record.cells.length && filledWidth(record) <= row.cells.length);
  if (required.every((field) => fields.has(field))) return [2, Number(fits), 0];
  const names = new Set(record.cells.filter((cell) => cell !== '' && !VALUE.test(cell)));
  return [Number(fields.size > 1), Number(fits), names.size];
}

function byEvidence(one: number[], other: number[]): number {
  return one.map((weight, at) => (other[at] ?? 0) - weight).find((difference) => difference !== 0) ?? 0;
}

/** The first row that names the `required` fields, or else the one most like a header. No option changes which. */
export async function findHeader(head: string, required: readonly string[]): Promise<Header> {
  const text = head.split('\n', SEARCHED_LINES).join('\n');
  const named = SEP_LINE.exec(text)?.[1];
  const candidates: { header: Header; weights: number[] }[] = [];
  for (const delimiter of named ? [named] : DELIMITERS) {
    const parser = new CsvRecords(delimiter);
    const records = [...(await parser.feed(text)), ...(await parser.feed(null))].filter((row) => filledWidth(row) > 1);
    for (const [at, record] of records.entries()) {
      const header = { ...record, cells: record.cells.map((cell) => cell.trim()), delimiter };
      candidates.push({ header, weights: evidence(header, records.slice(at + 1, at + 4), required) });
    }
  }
  const [best] = candidates.sort((one, other) => byEvidence(one.weights, other.weights));
  if (!best || (best.weights[0] === 0 && best.header.cells.some((cell) => VALUE.test(cell)))) {
    throw invalidFile(
      `There is no header in the first ${SEARCHED_LINES} lines. Above the rows, name the columns, such as ` +
        `${required.join(',')}, with commas, semicolons or tabs between them.`,
    );
  }
  return best.header;
}
