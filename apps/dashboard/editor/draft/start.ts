import type { Draft } from '#game/editing';
import { getDraft } from '#protocol/editor';
import { client } from '@/data/client';
import { keepDraft, readDrafts, type Revision } from '@/data/drafts';
import type { EditorPart } from '@/game-ui/editor-part';
import { cleared, drawingOf, emptyBrush } from '../painting/grids';

/** `copy` and `blank` make a new level, beside the one that they start from. */
export const STARTS = ['edit', 'copy', 'blank'] as const;
export type Start = (typeof STARTS)[number];

function blanked({ painting, blank }: EditorPart, draft: Draft): Draft {
  const grid = drawingOf(painting, draft)?.grid;
  return { ...draft, ...(blank ?? (grid && painting?.fromGrid(cleared(grid, emptyBrush(painting))))) };
}

/** Gives the draft's key. An unedited draft of the same origin is replaced, so that looking leaves no litter. */
export function addDraft(game: string, origin: string, start: Omit<Revision, 'ownPar'>): string {
  const twin = readDrafts().find((kept) => kept.game === game && kept.origin === origin && kept.editedAt === null);
  const key = twin?.key ?? Math.random().toString(36).slice(2, 10);
  const present = { ...start, ownPar: false };
  keepDraft({ key, game, origin, present, past: [], future: [], editedAt: null, playtests: twin?.playtests ?? [] });
  return key;
}

/** Gives the draft's key. Editing a level goes on with the draft that it already has. */
export async function startDraft(game: string, part: EditorPart, id: string, start: Start): Promise<string> {
  const origin = `${start} ${id}`;
  const begun = readDrafts().find((kept) => kept.game === game && kept.origin === origin && kept.editedAt !== null);
  if (begun && start === 'edit') return begun.key;
  const { draft, baseVersion } = await client.call(getDraft, {
    params: { game, id },
    query: { copy: start !== 'edit' },
  });
  return addDraft(game, origin, { draft: start === 'blank' ? blanked(part, draft) : draft, baseVersion });
}
