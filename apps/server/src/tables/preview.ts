import { REQUIRED_FIELDS, RESULT_FIELDS, type FilePreview } from '#protocol/results';
import { spellings } from './columns';
import { lookalike } from './lookalikes';
import { textOf, type Row } from './row';
import { openTable } from './table';

const PREVIEW_ROWS = 10;

function cellsUnder(headers: readonly string[], row: Row): string[] {
  return headers.map((header, at) => textOf(row.cells[row.headers === headers ? at : row.headers.indexOf(header)]));
}

/** The beginning of a file is enough, and it may stop anywhere. */
export async function previewFile(bytes: Uint8Array): Promise<FilePreview> {
  const { headers, batches } = await openTable([bytes], { required: REQUIRED_FIELDS, partial: true });
  const rows: Row[] = [];
  for await (const batch of batches) {
    rows.push(...batch.filter((row) => !row.fault).slice(0, PREVIEW_ROWS - rows.length));
    if (rows.length === PREVIEW_ROWS) break;
  }
  const columns: FilePreview['columns'] = {};
  const suggested: FilePreview['suggested'] = {};
  for (const field of RESULT_FIELDS) {
    const [at] = spellings(headers)(field);
    const header = at === undefined ? lookalike(field, headers) : headers[at];
    if (header !== undefined) (at === undefined ? suggested : columns)[field] = header;
  }
  return { headers: [...headers], rows: rows.map((row) => cellsUnder(headers, row)), columns, suggested };
}
