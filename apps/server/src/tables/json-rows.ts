import type { Lines } from './lines';
import type { Row } from './row';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*|NaN/g;
/** `JSON.parse` rounds a 64-bit id, and refuses the NaN that Python writes for a missing number. */
const KEPT_AS_TEXT = /^(?:-?\d{16,}|NaN)$/;

function isRounded(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function tryParse(text: string): object | null {
  try {
    return JSON.parse(text) as object;
  } catch {
    return null;
  }
}

function parseObject(text: string): object | null {
  if (text[0] !== '{') return null;
  const plain = text.includes('NaN') ? null : tryParse(text);
  if (plain && !Object.values(plain).some(isRounded)) return plain;
  return tryParse(text.replace(TOKEN, (token) => (KEPT_AS_TEXT.test(token) ? `"${token}"` : token)));
}

export function parseJsonLines({ text, line: first }: Lines): Row[] {
  const rows: Row[] = [];
  let headers: string[] = [];
  for (const [index, padded] of text.split('\n').entries()) {
    const source = padded.trim();
    if (source === '') continue;
    const line = first + index;
    const object = parseObject(source);
    if (!object) {
      rows.push({ line, headers, cells: [], fault: 'It is not one JSON object.' });
      continue;
    }
    const keys = Object.keys(object);
    if (keys.length !== headers.length || keys.some((key, at) => key !== headers[at])) headers = keys;
    rows.push({ line, headers, cells: Object.values(object) });
  }
  return rows;
}

export async function* jsonRows(source: AsyncIterable<Lines>): AsyncGenerator<Row[]> {
  for await (const lines of source) yield parseJsonLines(lines);
}
