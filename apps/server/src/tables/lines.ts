import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { pipeline } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { constants, createGunzip } from 'node:zlib';
import { LIMITS } from '../settings/limits';
import { invalidFile, notText } from './faults';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Whole lines, each ended by `\n` but for the last of a file. */
export interface Lines {
  readonly text: string;
  /** The number of the first, from 1. */
  readonly line: number;
}

const SLICE_BYTES = 32 * 1024;
const SIGNATURE_BYTES = 8;
/** Files that are mistaken for a table, by their first bytes in hex. */
const OTHER_FORMATS = [
  [/^504b(0304|0506)/, 'a spreadsheet or a zip file. Save it as CSV, or unpack it'],
  [/^d0cf11e0/, 'a spreadsheet. Save it as CSV'],
  [/^5041523115/, 'a Parquet file. Export it as CSV or JSON Lines'],
  [/^(28b52ffd|fd377a58|377abcaf|425a683.3141)/, 'compressed, and not by gzip. Unpack it'],
] as const;

/** Yields what was taken from `rest` before the remainder of it, and closes `rest` however it ends. */
export async function* putBack<Item>(taken: Item[], rest: AsyncGenerator<Item>): AsyncGenerator<Item> {
  try {
    yield* taken;
    yield* rest;
  } finally {
    await rest.return(undefined);
  }
}

async function* sliced(bytes: Bytes): AsyncGenerator<Uint8Array> {
  for await (const chunk of bytes) {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
      yield chunk.subarray(at, at + SLICE_BYTES);
      // A file that is already in memory would otherwise keep the thread to itself.
      await setImmediate();
    }
  }
}

async function peek(chunks: AsyncGenerator<Uint8Array>): Promise<[Buffer, AsyncGenerator<Uint8Array>]> {
  let start = Buffer.alloc(0);
  while (start.length < SIGNATURE_BYTES) {
    const next = await chunks.next();
    if (next.done) break;
    start = Buffer.concat([start, next.value]);
  }
  return [start.subarray(0, SIGNATURE_BYTES), putBack([start], chunks)];
}

async function* unpacked(bytes: Bytes, partial: boolean): AsyncGenerator<Uint8Array> {
  const [start, chunks] = await peek(sliced(bytes));
  if (start[0] !== 0x1f || start[1] !== 0x8b) {
    yield* chunks;
    return;
  }
  const finishFlush = partial ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
  try {
    // A failure at either end reaches the loop that reads.
    const plain = pipeline(chunks, createGunzip({ finishFlush, chunkSize: SLICE_BYTES }), () => undefined);
    yield* plain as AsyncIterable<Uint8Array>;
  } catch (error) {
    if (!String((error as NodeJS.ErrnoException).code).startsWith('Z_')) throw error;
    throw invalidFile('This gzip file is broken or cut off. Copy or download it again.');
  }
}

async function* decoded(bytes: Bytes, partial: boolean): AsyncGenerator<string> {
  const [start, chunks] = await peek(unpacked(bytes, partial));
  const other = OTHER_FORMATS.find(([signature]) => signature.test(start.toString('hex')));
  const decoder = new TextDecoder(getBOMEncoding(start) ?? undefined, { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw notText();
    }
  };
  for await (const chunk of chunks) {
    if (other) throw invalidFile(`This is ${other[1]}, and try again.`);
    yield decode(chunk);
  }
  if (!partial) yield decode();
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** A file's text, a few lines at a time. A `partial` file may stop anywhere. */
export async function* readLines(bytes: Bytes, partial: boolean): AsyncGenerator<Lines> {
  let line = 1;
  let unended = '';
  let afterReturn = false;
  for await (const piece of decoded(bytes, partial)) {
    if (piece === '') continue;
    const text = (afterReturn && piece[0] === '\n' ? piece.slice(1) : piece).replace(/\r\n?/g, '\n');
    afterReturn = piece.endsWith('\r');
    const end = text.lastIndexOf('\n') + 1;
    if (unended.length + (end ? text.indexOf('\n') : text.length) > LIMITS.rowLength) {
      throw invalidFile(`Line ${line} is longer than ${LIMITS.rowLength} characters. A line holds one row.`);
    }
    if (end) {
      yield { text: unended + text.slice(0, end), line };
      line += countLines(text);
      unended = '';
    }
    unended += text.slice(end);
  }
  if (unended) yield { text: unended, line };
}
