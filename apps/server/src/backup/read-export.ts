import type { Append } from '#game/append';
import { StartupError } from '../errors';
import { continuesAppend, toAppend, type Envelope } from '../store/envelope';
import { MAX_APPEND_BYTES } from '../store/event-store';
import { FORMAT_VERSION, headerSchema, lineSchema, Tally, type AccountLine, type Entry, type Trailer } from './format';
import type { Line } from './lines';

/** Stops an append that never ends from filling the memory. The store applies the exact limit. */
const MAX_OPEN_CHARACTERS = 4 * MAX_APPEND_BYTES;

export interface Batch {
  readonly appends: { readonly line: number; readonly append: Append }[];
  readonly accounts: AccountLine[];
}

export function damaged(line: number, reason: string): StartupError {
  return new StartupError(`The file is damaged at line ${line}: ${reason}.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Turns the lines of an export into appends and accounts. None of them is to be trusted until `finish` returns. */
export class ExportReader {
  private readonly tally = new Tally();
  private begun = false;
  private trailer: Trailer | undefined;
  private open: Envelope[] = [];
  private openCharacters = 0;
  private entries = 0;
  /** From which entry on a line's number is how far ahead of the entry's index. Only blank lines add to it. */
  private readonly offsets: { from: number; by: number }[] = [];

  read(lines: readonly Line[]): Batch {
    const batch: Batch = { appends: [], accounts: [] };
    for (const { number, text } of lines) {
      if (this.trailer) throw damaged(number, 'there is more after the last line of the export');
      if (this.begun) this.readLine(number, parseJson(text), batch);
      else this.readHeader(parseJson(text));
    }
    return batch;
  }

  finish(): Trailer {
    if (!this.begun) throw new StartupError('The file is empty.');
    if (!this.trailer) throw new StartupError('The file is truncated: the last line of an export is missing.');
    return this.trailer;
  }

  private readHeader(json: unknown): void {
    const { data: header } = headerSchema.safeParse(json);
    if (!header) throw new StartupError('The file is not from `kibitz export`: its first line is not the header.');
    if (header.version !== FORMAT_VERSION) {
      throw new StartupError(`The file is in format ${header.version}, and this Kibitz reads ${FORMAT_VERSION}.`);
    }
    this.begun = true;
  }

  private readLine(number: number, json: unknown, batch: Batch): void {
    if (json === undefined) throw new StartupError(`The file is truncated or damaged: line ${number} is not JSON.`);
    const { data: line, error } = lineSchema.safeParse(json);
    if (!line) throw damaged(number, [error.issues[0]?.path.join('.'), error.issues[0]?.message].join(': '));
    const previous = this.open.at(-1);
    if (previous && !(line.kind === 'event' && continuesAppend(previous, line))) {
      throw damaged(number, `the append at revision ${previous.revision} of ${previous.stream} is unfinished`);
    }
    if (line.kind === 'end') return this.readTrailer(number, line);

    const characters = this.count(number, line);
    if (line.kind !== 'event') return void batch.accounts.push(line);
    this.open.push(line);
    this.openCharacters += characters;
    if (this.openCharacters > MAX_OPEN_CHARACTERS) throw damaged(number, 'an append is too large');
    if (!line.endOfAppend) return;
    batch.appends.push({ line: number - this.open.length + 1, append: toAppend(this.open) });
    this.open = [];
    this.openCharacters = 0;
  }

  private count(number: number, entry: Entry): number {
    const from = this.entries++;
    if (this.offsets.at(-1)?.by !== number - from) this.offsets.push({ from, by: number - from });
    try {
      return this.tally.add(entry).length;
    } catch {
      throw damaged(number, 'it is nested too deeply');
    }
  }

  private readTrailer(number: number, claimed: Trailer): void {
    const found = this.tally.trailer();
    for (const kind of ['events', 'players', 'tokens'] as const) {
      if (found[kind] !== claimed[kind])
        throw damaged(number, `${claimed[kind]} ${kind} were exported, not ${found[kind]}`);
    }
    if (found.sha256 !== claimed.sha256.toLowerCase()) throw this.changed(number, claimed);
    this.trailer = found;
  }

  private changed(trailerLine: number, { lineSums }: Trailer): StartupError {
    if (!lineSums) {
      const where = `lines ${this.lineOf(0)} to ${trailerLine}`;
      return new StartupError(
        `The file is damaged: the checksum on line ${trailerLine} differs, so one of ${where} has changed. ` +
          'An export of this age cannot tell which.',
      );
    }
    const change = this.tally.lineSums.firstChange(lineSums);
    if (!change) return damaged(trailerLine, 'the checksum itself has changed');
    const [first, last] = [this.lineOf(change.first), this.lineOf(change.last)];
    if (first === last) return damaged(first, 'it has changed since it was exported, and the checksum differs');
    return new StartupError(
      `The file is damaged in lines ${first} to ${last}: several have changed, and the checksum differs.`,
    );
  }

  private lineOf(entry: number): number {
    return entry + (this.offsets.findLast(({ from }) => from <= entry)?.by ?? 1);
  }
}
