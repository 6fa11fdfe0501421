import { counted } from '#game/issue-words';
import type { Ingest } from '#protocol/results';
import type { Checked } from './check';
import { ingestsQuery } from './queries';
import type { StreamParts } from './reported-stream';

const INGESTS_COMPARED = 50;

/** A recent ingest of a file with the same name and size. */
export async function namesakeOf(
  { game, settings }: StreamParts,
  { name, good }: Checked,
): Promise<Ingest | undefined> {
  if (name === null) return undefined;
  const recent = await ingestsQuery({ game, source: 'file', limit: INGESTS_COMPARED }, settings);
  const items = 'value' in recent ? recent.value.items : [];
  return items.find(({ file, rows, state }) => file === name && rows === good && state === 'finished');
}

export function namesakeWarning({ id }: Ingest): string {
  return (
    `An earlier file (ingest ${id}) had this name and as many rows, yet some of them differed. ` +
    'If only the choice of columns differs, those attempts now count twice: withdraw that ingest.'
  );
}

export function sharedIdsWarning(rows: number): string {
  return (
    `${counted(rows, 'row')} had the id of a row above, and added nothing. If that column does not name one attempt ` +
    'in the whole game, withdraw this ingest, and ingest the file with no column for id.'
  );
}
