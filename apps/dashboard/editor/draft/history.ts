import { useEffect, useEffectEvent, useRef } from 'react';
import type { Draft } from '#game/editing';
import { changeDraft, type KeptDraft, type Revision } from '@/data/drafts';
import type { Edit } from '@/game-ui/editor-part';

const MOST_UNDOS = 100;
/** A change to any other field is a change of layout. */
const LABELS = ['title', 'group', 'hints', 'par'];

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** A par belongs to a layout, so a new layout drops any par but one that the designer typed. */
function revised(present: Revision, changes: Draft): Revision {
  const changed = Object.keys(changes).filter((name) => !same(changes[name], present.draft[name]));
  if (changed.length === 0) return present;
  const draft = { ...present.draft, ...changes };
  const ownPar = changed.includes('par') ? draft.par !== null : present.ownPar;
  if ('par' in draft && !ownPar && changed.some((name) => !LABELS.includes(name))) draft.par = null;
  return { ...present, draft, ownPar };
}

function undone(kept: KeptDraft): KeptDraft {
  const [present, ...past] = kept.past;
  return present ? { ...kept, present, past, future: [kept.present, ...kept.future] } : kept;
}

function redone(kept: KeptDraft): KeptDraft {
  const [present, ...future] = kept.future;
  return present ? { ...kept, present, past: [kept.present, ...kept.past], future } : kept;
}

export interface History {
  readonly edit: Edit;
  readonly undo: () => void;
  readonly redo: () => void;
}

/** Edits a kept draft. Ctrl+Z and Ctrl+Shift+Z or Ctrl+Y work in its fields too. */
export function useHistory(key: string): History {
  const last = useRef<{ step?: string; result: Revision }>(null);
  const edit: Edit = (changes, step) =>
    changeDraft(key, (kept) => {
      const present = revised(kept.present, typeof changes === 'function' ? changes(kept.present.draft) : changes);
      if (present === kept.present) return kept;
      // After an undo, or another tab's edit, the draft is no longer what this step left.
      const goesOn = step !== undefined && step === last.current?.step && same(last.current.result, kept.present);
      last.current = { step, result: present };
      const past = goesOn ? kept.past : [kept.present, ...kept.past].slice(0, MOST_UNDOS);
      return { ...kept, present, past, future: [], editedAt: new Date().toISOString() };
    });
  const [undo, redo] = [(): void => changeDraft(key, undone), (): void => changeDraft(key, redone)];

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const letter = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !['z', 'y'].includes(letter)) return;
    // What is typed in a form of its own is not yet part of the draft.
    if (document.querySelector('[role=dialog]') || document.activeElement?.matches('form input:not([value=""])'))
      return;
    event.preventDefault();
    (letter === 'y' || event.shiftKey ? redo : undo)();
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return { edit, undo, redo };
}
