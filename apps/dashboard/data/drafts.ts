import { useMemo } from 'react';
import type { Draft } from '#game/editing';
import { isRecord } from '#game/file-fields';
import { stored, useStored } from '@/browser/stored';

/** What one step of undo brings back. */
export interface Revision {
  readonly draft: Draft;
  /** Of the level that it will replace; null for a new level. */
  readonly baseVersion: number | null;
  /** The designer typed its par, which then outlasts a change of layout. */
  readonly ownPar: boolean;
}

/** A draft as this browser keeps it. Every tab edits the kept copy and follows it, so none holds work of its own. */
export interface KeptDraft {
  readonly key: string;
  readonly game: string;
  /** What it was started from. */
  readonly origin: string;
  readonly present: Revision;
  readonly past: readonly Revision[];
  readonly future: readonly Revision[];
  /** Null until its first edit. */
  readonly editedAt: string | null;
  /** The ids of its latest playtests. */
  readonly playtests: readonly string[];
}

const MOST_UNEDITED = 10;
const storage = stored('kibitz.drafts');

function parse(text: string | null): KeptDraft[] {
  try {
    return (JSON.parse(text ?? '[]') as KeptDraft[]).filter(({ present }) => isRecord(present.draft));
  } catch {
    return [];
  }
}

export const readDrafts = (): KeptDraft[] => parse(storage.get());
/** False when the browser's storage is full or blocked. */
export const draftsAreSaved = storage.isSaved;

/** The last one changed comes first. Undefined until the page has hydrated. */
export function useDrafts(): readonly KeptDraft[] | undefined {
  const text = useStored(storage);
  return useMemo(() => (text === undefined ? undefined : parse(text)), [text]);
}

export function keepDraft(kept: KeptDraft): void {
  let unedited = 0;
  const drafts = [kept, ...readDrafts().filter(({ key }) => key !== kept.key)];
  storage.set(JSON.stringify(drafts.filter(({ editedAt }) => editedAt !== null || ++unedited <= MOST_UNEDITED)));
}

/** `change` is given the latest copy, which may be another tab's. */
export function changeDraft(key: string, change: (kept: KeptDraft) => KeptDraft): void {
  const kept = readDrafts().find((each) => each.key === key);
  if (kept) keepDraft(change(kept));
}

export function discardDraft(key: string): void {
  storage.set(JSON.stringify(readDrafts().filter((each) => each.key !== key)));
}
