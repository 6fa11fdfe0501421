import type { ReactNode } from 'react';
import type { AnalysedStep, Grade } from '#game/analysis';

const ring = 'M0-4.5a4.5 4.5 0 1 0 .01 0ZM0-2.3a2.3 2.3 0 1 1-.01 0Z';

/** The one scale of all games. Each grade has a shape and a chess annotator's sign, so colour is never the only cue. */
export const GRADE_LOOKS: Record<Grade, { label: string; sign: string; shape: string }> = {
  best: { label: 'Best', sign: '!', shape: 'M0-6 1.8-2.1 6-1.6 2.9 1.3 3.7 5.5 0 3.4-3.7 5.5-2.9 1.3-6-1.6-1.8-2.1Z' },
  good: { label: 'Good', sign: '✓', shape: 'M-5.5.5-3.8-1.2-1.6 1 3.8-4.4 5.5-2.7-1.6 4.4Z' },
  inaccuracy: { label: 'Inaccuracy', sign: '?!', shape: ring },
  mistake: { label: 'Mistake', sign: '?', shape: 'M0-5.5 5.8 4.5H-5.8Z' },
  blunder: { label: 'Blunder', sign: '??', shape: 'M0-6.5 6.5 0 0 6.5-6.5 0Z' },
};

export const FAULTS: readonly Grade[] = ['inaccuracy', 'mistake', 'blunder'];

export const gradeColor = (grade: Grade): string => `var(--grade-${grade})`;

export function stepsGraded(steps: readonly AnalysedStep[], grades: readonly Grade[], playerId?: string): number[] {
  return steps
    .filter((step) => step.grade && grades.includes(step.grade) && (!playerId || step.playerId === playerId))
    .map(({ seq }) => seq);
}

function GradeShape({ grade }: { grade: Grade }): ReactNode {
  return (
    <svg aria-hidden viewBox="-7 -7 14 14" className="size-3.5 shrink-0">
      <path d={GRADE_LOOKS[grade].shape} fill={gradeColor(grade)} />
    </svg>
  );
}

export function GradeMark({ grade }: { grade: Grade }): ReactNode {
  return (
    <span className="inline-flex items-center gap-1 text-xs font-semibold" style={{ color: gradeColor(grade) }}>
      <GradeShape grade={grade} />
      {GRADE_LOOKS[grade].label}
    </span>
  );
}

/** The grade's sign in a speech bubble. */
export function GradeSign({ grade }: { grade: Grade }): ReactNode {
  return (
    <span
      aria-hidden
      className="grid size-10 shrink-0 place-items-center rounded-xl rounded-bl-xs text-lg font-bold text-surface"
      style={{ background: gradeColor(grade) }}
    >
      {GRADE_LOOKS[grade].sign}
    </span>
  );
}
