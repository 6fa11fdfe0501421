import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useKeys } from '@/browser/keys';
import { Button } from '@/ui/button';
import { PlayerName } from '@/ui/player-name';
import { GRADE_LOOKS, gradeColor, GradeSign } from './grades';
import { nameStep, type Move } from './moves';
import type { Playhead } from './playhead';

/** What is said about the step on show. */
export function Commentary({ move, quiet, children }: { move: Move; quiet: boolean; children: ReactNode }): ReactNode {
  const { seq, title, details = [], bonuses = [], player, analysed } = move;
  const grade = analysed?.grade;
  return (
    <section aria-label="This move" className="card flex flex-col gap-3 rounded-bl-xs p-4 text-sm">
      <div aria-live={quiet ? 'off' : 'polite'} aria-atomic className="min-h-32">
        <div className="flex items-center gap-3">
          {grade && <GradeSign grade={grade} />}
          <div className="min-w-0">
            <p className="truncate text-xs text-muted">
              {nameStep(move)}
              {player && seq > 0 && (
                <>
                  {' · '}
                  <PlayerName player={player} />
                </>
              )}
            </p>
            <h2 className="text-base wrap-anywhere">
              {title}
              {grade && <span style={{ color: gradeColor(grade) }}> · {GRADE_LOOKS[grade].label}</span>}
            </h2>
          </div>
        </div>
        <p className="mt-2">{analysed?.note || [...details, ...bonuses].join(' · ')}</p>
      </div>
      {children}
    </section>
  );
}

export function MistakeButtons({ mistakes, playhead }: { mistakes: readonly number[]; playhead: Playhead }): ReactNode {
  const { seq, seek } = playhead;
  const previous = mistakes.findLast((mistake) => mistake < seq);
  const next = mistakes.find((mistake) => mistake > seq);
  useKeys(({ key }) => {
    const to = { n: next, p: previous }[key.toLowerCase()];
    if (to !== undefined) seek(to);
    return to !== undefined;
  });

  if (mistakes.length === 0) return <p className="text-muted">No mistakes or blunders in this match.</p>;
  return (
    <div className="flex flex-wrap gap-2 *:grow">
      <Button size="sm" aria-keyshortcuts="P" disabled={previous === undefined} onClick={() => seek(previous ?? seq)}>
        <ChevronLeft className="-mx-1 size-4 shrink-0" /> Previous mistake
      </Button>
      <Button size="sm" aria-keyshortcuts="N" disabled={next === undefined} onClick={() => seek(next ?? seq)}>
        Next mistake <ChevronRight className="-mx-1 size-4 shrink-0" />
      </Button>
    </div>
  );
}
