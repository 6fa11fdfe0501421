import type { Lines } from './lines';
import type { Row } from './row';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG_INTEGER = /^-?\d{16,}$/;

function isRounded(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function parseObject(text: string): object | null {
  try {
    return text[0] === '{' ? (JSON.parse(text) as object) : null;
  } catch {
    return null;
  }
}

/** `JSON.parse` rounds a 64-bit id, so a line that has one is read again with its digits as text. */
function valuesOf(object: object, text: string): unknown[] {
  const values: unknown[] = Object.values(object);
  if (!values.some(isRounded)) return values;
  const quoted = text.replace(STRING_OR_NUMBER, (token) => (LONG_INTEGER.test(token) ? `"${token}"` : token));
  return Object.values(JSON.parse(quoted) as object);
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
    rows.push({ line, headers, cells: valuesOf(object, source) });
  }
  return rows;
}

export async function* jsonRows(source: AsyncIterable<Lines>): AsyncGenerator<Row[]> {
  for await (const lines of source) yield parseJsonLines(lines);
}
