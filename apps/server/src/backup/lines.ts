import { pipeline, Readable } from 'node:stream';
import { TextDecoder } from 'node:util';
import { createGunzip } from 'node:zlib';
import { StartupError } from '../errors';

/** Above the largest event, even with every character escaped. */
export const MAX_LINE_CHARACTERS = 6_000_000;

export interface Line {
  readonly number: number;
  readonly text: string;
}

type Bytes = AsyncIterable<Buffer>;

/** The first two bytes as hex, and all of the input again. */
async function peek(input: Bytes): Promise<[string, Bytes]> {
  const iterator = input[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < 2) {
    const next = await iterator.next();
    if (next.done) break;
    start = Buffer.concat([start, next.value]);
  }
  async function* again(): AsyncGenerator<Buffer> {
    yield start;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [start.toString('hex', 0, 2), again()];
}

/** Undoes gzip, and the UTF-16 that PowerShell writes. A byte order mark is dropped. */
async function* decode(input: Bytes): AsyncGenerator<string> {
  let [magic, bytes] = await peek(input);
  // A failure reaches the reader through the stream.
  if (magic === '1f8b') [magic, bytes] = await peek(pipeline(Readable.from(bytes), createGunzip(), () => undefined));
  const decoder = new TextDecoder({ fffe: 'utf-16le', feff: 'utf-16be' }[magic] ?? 'utf-8');
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield `${decoder.decode()}\n`;
}

/** The lines that are not blank, as many at a time as have arrived. */
export async function* readLines(input: Bytes): AsyncGenerator<Line[]> {
  let number = 0;
  let rest = '';
  let afterReturn = false;
  for await (const chunk of decode(input)) {
    if (chunk === '') continue;
    const [first = '', ...others] = chunk.slice(afterReturn && chunk.startsWith('\n') ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = chunk.endsWith('\r');
    rest += first;
    if (rest.length > MAX_LINE_CHARACTERS) throw new StartupError(`Line ${number + 1} is too long to be Kibitz's.`);
    const texts = [rest, ...others];
    rest = texts.pop() ?? '';
    yield texts.map((text) => ({ number: ++number, text: text.trim() })).filter(({ text }) => text !== '');
  }
}
