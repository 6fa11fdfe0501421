import type { CodedError } from '../errors';
import { LIMITS } from '../settings/limits';
import { CsvRecords, type CsvRecord } from './csv-records';
import { invalidFile } from './faults';
import type { Header } from './header';
import type { Lines } from './lines';
import type { Row } from './row';

function openQuote(line: number): CodedError {
  return invalidFile(`Line ${line} opens a quote that is never closed. Within quotes, write a quote twice.`);
}

/** A stray quote runs on to the next one. The parser then keeps it in the cell, with the rows between them. */
function swallowsRows({ line, lastLine, cells }: CsvRecord, { delimiter, cells: headers }: Header): boolean {
  if (lastLine === line) return false;
  const suspects = cells.filter((cell) => cell[0] === '"' && cell.includes('\n'));
  return suspects.some((cell) => cells.length !== headers.length || cell.split(delimiter).length >= headers.length);
}

/** Tells the header of a file that was appended to this one. Its columns may differ a little. */
function headerTest(headers: readonly string[]): (cells: string[]) => boolean {
  const names = new Set(headers.filter(Boolean).map((header) => header.toLowerCase()));
  const isName = (cell = ''): boolean => names.has(cell.trim().toLowerCase());
  const enough = Math.min(names.size, 3);
  return (cells) => (isName(cells[0]) || isName(cells[1])) && cells.filter(isName).length >= enough;
}

/** The rows below the header, but for empty ones and repeats of the header. */
export async function* csvRows(source: AsyncIterable<Lines>, header: Header, partial: boolean): AsyncGenerator<Row[]> {
  const parser = new CsvRecords(header.delimiter, header.lastLine);
  const isHeader = headerTest(header.cells);
  let headers = header.cells;

  function toRows(records: CsvRecord[], unended = false): Row[] {
    const rows: Row[] = [];
    for (const record of records) {
      const { line, cells } = record;
      if (swallowsRows(record, header)) throw openQuote(line);
      const width = cells.findLastIndex((cell) => cell !== '') + 1;
      if (isHeader(cells)) {
        headers = cells.map((cell) => cell.trim());
      } else if (width > headers.length) {
        const fault = `It has ${width} cells, and the header has ${headers.length}. Put quotes around a value that holds the delimiter.`;
        rows.push({ line, headers, cells, fault });
      } else if (width > 0 && unended && record === records.at(-1) && headers.slice(cells.length).some(Boolean)) {
        const fault = `It has ${cells.length} of ${headers.length} cells and no line end. The file may be cut off.`;
        rows.push({ line, headers, cells, fault });
      } else if (width > 0) {
        rows.push({ line, headers, cells });
      }
    }
    return rows;
  }

  let unended = false;
  let held = 0;
  for await (const { text, line } of source) {
    const before = parser.line;
    const body =
      line > header.lastLine
        ? text
        : text
            .split('\n')
            .slice(header.lastLine - line + 1)
            .join('\n');
    yield toRows(await parser.feed(body));
    held = parser.line === before ? held + body.length : 0;
    // Twice, since what is held may be a whole row of the greatest length, and the lines around it.
    if (held > 2 * LIMITS.rowLength) throw openQuote(before);
    unended = !text.endsWith('\n');
  }
  yield toRows(await parser.feed(null), unended);
  if (parser.errored && !partial) throw openQuote(parser.line);
}
