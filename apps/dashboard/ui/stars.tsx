import clsx from 'clsx';
import { Star } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_STARS } from '#game/attempts';

export const STAR_INTERVAL_MS = 160;

/** Three stars, as wide as `className` says. */
export function Stars(props: { earned: number; animated?: boolean; className: string }): ReactNode {
  const { earned, animated, className } = props;
  return (
    <span role="img" aria-label={`${earned} of ${MAX_STARS} stars`} className={clsx('flex gap-0.5', className)}>
      {Array.from({ length: MAX_STARS }, (_, index) => (
        <Star
          key={index}
          className={clsx(
            'h-auto min-w-0 flex-1',
            index < earned ? ['fill-marker text-gold', animated && 'motion-safe:animate-pop'] : 'text-line-strong',
          )}
          style={{ animationDelay: `${index * STAR_INTERVAL_MS}ms` }}
        />
      ))}
    </span>
  );
}
