import { csvRows } from './csv-rows';
import { invalidFile, notText } from './faults';
import { findHeader } from './header';
import { jsonRows, parseJsonLines } from './json-rows';
import { putBack, readLines, type Bytes, type Lines } from './lines';
import type { Table } from './row';

/** How much text tells a file's layout. A preview is sent more than this, so it finds what the whole file gives. */
const HEAD_LENGTH = 32 * 1024;

/** The lines that begin within `HEAD_LENGTH`, however the bytes were divided. */
async function takeHead(lines: AsyncGenerator<Lines>): Promise<[string, AsyncGenerator<Lines>]> {
  let text = '';
  while (text.length <= HEAD_LENGTH) {
    const next = await lines.next();
    if (next.done) break;
    text += next.value.text;
  }
  return [text.slice(0, text.indexOf('\n', HEAD_LENGTH) + 1 || undefined), putBack([{ text, line: 1 }], lines)];
}

/** Opens CSV or JSON Lines. The `required` fields mark the header, and a `partial` file may stop anywhere. */
export async function openTable(
  bytes: Bytes,
  { required, partial = false }: { required: readonly string[]; partial?: boolean },
): Promise<Table> {
  const [head, lines] = await takeHead(readLines(bytes, partial));
  if (head.trim() === '') throw invalidFile('The file is empty.');
  if (head.split('\n', 1)[0]?.includes('\0')) throw notText();
  if (/^\s*(\[\s*[{\]]|\{\s*\n)/.test(head)) {
    throw invalidFile(
      "This is JSON, but not JSON Lines, which has one object on each line. `jq -c '.[]'` converts a list.",
    );
  }
  const objects = parseJsonLines({ text: head, line: 1 });
  // A damaged first line is a bad row like any other.
  if (objects.slice(0, 3).some((row) => !row.fault && row.headers.length > 0)) {
    const keys = new Set(objects.flatMap((row) => (row.fault ? [] : row.headers)));
    return { headers: [...keys], delimiter: null, batches: jsonRows(lines) };
  }
  if (/^\s*\{\s*["'}]/.test(head)) throw invalidFile('None of the first lines is a whole JSON object with keys.');
  const header = await findHeader(head, required);
  return { headers: header.cells, delimiter: header.delimiter, batches: csvRows(lines, header, partial) };
}
