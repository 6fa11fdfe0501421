import { Check, CircleHelp, Hourglass, PencilRuler, TriangleAlert, WifiOff, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DraftVerdict } from '#game/editing';
import { sentenceCase } from '@/ui/format';
import { Badge, type Tone } from '@/ui/inline';
import type { Answers } from './examination';

type Look = readonly [words: string, tone: Tone, icon: LucideIcon];

const VERDICTS: Record<DraftVerdict, Look> = {
  solvable: ['Solvable', 'good', Check],
  unsolvable: ['Unsolvable', 'bad', X],
  invalid: ['Not finished', 'neutral', PencilRuler],
  'over-budget': ['Past the search’s budget', 'warn', TriangleAlert],
  unproven: ['Cannot be proven', 'info', CircleHelp],
};

export function Verdict({ answers: { current, error } }: { answers: Answers }): ReactNode {
  const waiting: Look = error ? ['Not checked', 'warn', WifiOff] : ['Checking…', 'neutral', Hourglass];
  const [words, tone, icon] = current ? VERDICTS[current.verdict] : waiting;
  return (
    <span role="status" aria-label="Verdict" aria-busy={!current && !error}>
      <Badge tone={tone} icon={icon} className="px-3! py-1.5! text-sm!">
        {words}
      </Badge>
    </span>
  );
}

/** A fault names a file's field, as in `hints.0: is empty`, and a designer sees "Hints 1: is empty." */
export function inPlainWords(fault: string): string {
  const named = fault.replace(/(?<=^|; )([a-z]\w*(?:\.\w+)*): /gm, (_, path: string) => {
    const parts = path.split('.').map((part) => (/^\d+$/.test(part) ? Number(part) + 1 : part));
    return `${sentenceCase(parts.join(' '))}: `;
  });
  return named.replace(/\.*$/, '.');
}
