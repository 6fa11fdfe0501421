import type { ReactNode } from 'react';
import { PlayerName } from '@/ui/player-name';
import { GRADE_LOOKS, gradeColor, GradeSign } from './grades';
import { nameStep, type Move } from './moves';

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
        <p className="mt-2 wrap-anywhere">{analysed?.note || [...details, ...bonuses].join(' · ')}</p>
      </div>
      {children}
    </section>
  );
}
