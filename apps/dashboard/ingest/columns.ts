import { isRequired, NO_COLUMN, RESULT_FIELDS, type FilePreview, type ResultField } from '#protocol/results';
import { stored } from '@/browser/stored';

/** The header that holds each field. */
export type Columns = FilePreview['columns'];

export const FIELDS: Readonly<Record<ResultField, { label: string; hint: string }>> = {
  player: { label: 'Player', hint: 'Your own id of the player.' },
  level: { label: 'Level', hint: 'Its name or number.' },
  won: { label: 'Won', hint: 'Such as true, 1, yes or win.' },
  moves: { label: 'Moves', hint: 'Par advice needs it.' },
  time: { label: 'Time', hint: 'When it was played.' },
  seconds: { label: 'Seconds', hint: 'How long it took.' },
  id: { label: 'Attempt id', hint: 'Only if every attempt has its own.' },
};

const lastUsed = (game: string): ReturnType<typeof stored> => stored(`kibitz.columns.${game}`);

export function rememberColumns(game: string, { headers }: FilePreview, columns: Columns): void {
  lastUsed(game).set(JSON.stringify({ headers, columns }));
}

/** The next export is read as the last one was: by other columns, the rows that they share would count twice. */
export function openingColumns(game: string, { headers, columns, suggested }: FilePreview): Columns {
  const last = JSON.parse(lastUsed(game).get() ?? 'null') as Pick<FilePreview, 'headers' | 'columns'> | null;
  return last && JSON.stringify(last.headers) === JSON.stringify(headers) ? last.columns : { ...suggested, ...columns };
}

/** Why a field's column will not do. */
export function faultOf(columns: Columns, field: ResultField): string | null {
  const header = columns[field];
  if (!header) return isRequired(field) ? 'Choose its column.' : null;
  const other = RESULT_FIELDS.find((each) => each !== field && columns[each] === header);
  return other ? `This column is also chosen for ${FIELDS[other].label}.` : null;
}

/** A field with no column is refused only if the preview showed one: JSON Lines may first have it further down. */
export function columnOptions(columns: Columns, preview: FilePreview): Columns {
  return Object.fromEntries(
    RESULT_FIELDS.map((field) => [
      field,
      columns[field] || ((preview.columns[field] ?? preview.suggested[field]) && NO_COLUMN),
    ]),
  );
}
