import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { PublicEvent } from '#engines/wordplay/events';
import { HINT_LOOKS } from './pieces';

/** What came of a word or a hint. */
export interface Verdict {
  readonly kind: 'found' | 'bonus' | 'miss' | 'repeat' | 'remark';
  readonly word?: string;
  readonly note?: string;
}

export function verdictOf(events: readonly PublicEvent[]): Verdict | null {
  const freeCell = events.some((event) => event.type === 'CellRevealed' && event.by === 'bonusWords');
  for (const event of events) {
    if (event.type === 'HintUsed') return { kind: 'remark', note: `${HINT_LOOKS[event.hint].name} used` };
    if (event.type === 'WordMissed') return { kind: 'miss', word: event.word, note: 'Not in this puzzle' };
    if (event.type === 'BonusWordFound') {
      return { kind: 'bonus', word: event.word, note: freeCell ? 'Bonus word and a free letter' : 'Bonus word' };
    }
    if (event.type === 'WordFound') return { kind: 'found', word: event.word, note: event.coinWord ? 'Coin word' : '' };
  }
  return null;
}

const KINDS: Readonly<Record<Verdict['kind'], string>> = {
  found: 'bg-[#15733f] text-white',
  bonus: 'bg-marker text-[#3b2a00]',
  miss: 'bg-[#a8261f] text-white',
  repeat: 'bg-white text-[#1f2340]',
  remark: 'bg-[#15132b] text-white',
};

export function VerdictPill({ kind, word, note, className }: Verdict & { className?: string }): ReactNode {
  return (
    <p className={clsx('flex min-h-9 items-center gap-2 rounded-2xl px-4 py-1 shadow-float', KINDS[kind], className)}>
      {word && <b className="text-lg tracking-widest">{word}</b>}
      {note && <span className="text-center text-sm/tight font-medium"> {note}</span>}
    </p>
  );
}
