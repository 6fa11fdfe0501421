import { Parser, type CsvError } from 'csv-parse';

export interface CsvRecord {
  readonly line: number;
  readonly lastLine: number;
  readonly cells: string[];
}

/** csv-parse, a batch at a time, with the lines of each record. Its own `info` and iterator triple the time. */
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
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
    });
    // Callers ask for `fault` instead.
    this.on('error', () => undefined);
  }

  /** Where the record that is being read began. */
  get line(): number {
    return this.linesAbove + this.lastLine + 1 + this.info.empty_lines - this.emptyLines;
  }

  get fault(): CsvError | null {
    return this.errored as CsvError | null;
  }

  override push(cells: string[] | null): boolean {
    if (!cells) return super.push(null);
    this.records.push({ line: this.line, lastLine: this.linesAbove + this.info.lines, cells });
    this.lastLine = this.info.lines;
    this.emptyLines = this.info.empty_lines;
    return true;
  }

  /** The records that `text` completes, up to any fault. Null ends the file. */
  async feed(text: string | null): Promise<CsvRecord[]> {
    await new Promise((done) => (text === null ? this.end(done) : this.write(text, done)));
    return this.records.splice(0);
  }
}
