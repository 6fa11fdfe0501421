import { Parser } from 'csv-parse';

export interface CsvRecord {
  readonly line: number;
  readonly lastLine: number;
  readonly cells: string[];
}

/** The parser leaves the quotes on a cell when spaces follow them. */
function unpadded(cell: string): string {
  if (cell[0] !== '"') return cell;
  const trimmed = cell.trimEnd();
  return trimmed !== cell && trimmed.endsWith('"') ? trimmed.slice(1, -1) : cell;
}

/** csv-parse, a batch at a time, with the lines of each record. Its own `info` and iterator take 80% longer. */
export class CsvRecords extends Parser {
  private records: CsvRecord[] = [];
  private lastLine = 0;
  private emptyLines = 0;

  constructor(
    delimiter: string,
    private readonly linesAbove = 0,
  ) {
    super({
      delimiter,
      record_delimiter: '\n',
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
    });
    // With these options the only error is a quote that is still open at the end, which `errored` tells.
    this.on('error', () => undefined);
  }

  /** Where the record that is being read began. */
  get line(): number {
    return this.linesAbove + this.lastLine + 1 + this.info.empty_lines - this.emptyLines;
  }

  override push(cells: string[] | null): boolean {
    if (!cells) return super.push(null);
    this.records.push({ line: this.line, lastLine: this.linesAbove + this.info.lines, cells: cells.map(unpadded) });
    // The parser builds an error for each row that is not as wide as the first: five times the time, below an odd row.
    (this as unknown as { state: { expectedRecordLength: number } }).state.expectedRecordLength = cells.length;
    this.lastLine = this.info.lines;
    this.emptyLines = this.info.empty_lines;
    return true;
  }

  /** The records that `text` completes. Null ends the file. */
  async feed(text: string | null): Promise<CsvRecord[]> {
    await new Promise((done) => (text === null ? this.end(done) : this.write(text, done)));
    return this.records.splice(0);
  }
}
