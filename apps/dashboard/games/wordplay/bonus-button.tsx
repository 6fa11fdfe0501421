import clsx from 'clsx';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import { useStartMatch } from '@/data/play';
import styles from './wordplay.module.css';

export function bonusWaits({ bonus }: CareerView): boolean {
  return bonus?.status === 'offered' || bonus?.status === 'active';
}

/** Shown only while a bonus puzzle is offered or active. */
export function BonusButton({ career }: { career: CareerView }): ReactNode {
  const start = useStartMatch('wordplay');
  if (!bonusWaits(career)) return null;
  return (
    <button
      type="button"
      disabled={start.isPending}
      onClick={() => start.mutate({ mode: 'bonus' })}
      className={clsx(
        'flex h-12 w-full items-center justify-center gap-2 rounded-full bg-gold font-bold text-[#2b1e00] transition hover:brightness-110',
        styles.glow,
      )}
    >
      <Sparkles className="size-5" />
      {career.bonus?.status === 'active' ? 'Resume Bonus Puzzle' : 'Bonus Puzzle'}
    </button>
  );
}
