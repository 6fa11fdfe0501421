import { useMemo } from 'react';
import { stored, useStored } from '@/browser/stored';

const MATCHES_KEPT = 20;

/** A line for each match, the latest last: its id, then its marked cells. */
const saved = stored('kibitz.mineseeker.marks');

function marksIn(text: string | null | undefined, matchId: string): Set<number> {
  const line = text?.split('\n').find((each) => each.startsWith(`${matchId} `));
  return new Set(line?.split(' ').slice(1).map(Number));
}

/** The player's private notes, which never leave this browser. */
export function useMarks(matchId: string): { marks: ReadonlySet<number>; toggleMark: (cell: number) => void } {
  const text = useStored(saved);
  const toggleMark = (cell: number): void => {
    const marks = marksIn(saved.get(), matchId);
    if (!marks.delete(cell)) marks.add(cell);
    const others = (saved.get()?.split('\n') ?? []).filter((line) => line.split(' ')[0] !== matchId);
    saved.set([...others, [matchId, ...marks].join(' ')].slice(-MATCHES_KEPT).join('\n'));
  };
  return { marks: useMemo(() => marksIn(text, matchId), [text, matchId]), toggleMark };
}
