import clsx from 'clsx';
import { Star } from 'lucide-react';
import type { ReactNode } from 'react';
import { estimate } from '#engines/collapse/estimate';
import { starsFor } from '#engines/collapse/stars';
import { MAX_STARS } from '#game/attempts';
import type { BoardProps } from '@/game-ui/contract';
import styles from './board.module.css';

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
            index < earned ? ['fill-marker text-gold', animated && styles.star] : 'text-line-strong',
          )}
          style={{ animationDelay: `${index * STAR_INTERVAL_MS}ms` }}
        />
      ))}
    </span>
  );
}

export function Scoreboard({ view, replay }: Pick<BoardProps<'collapse'>, 'view' | 'replay'>): ReactNode {
  const { moves, par, stars, outcome } = view;
  // A player is not told the distance, only that a board which is not clear takes one more move at least.
  const { solvable, distance } = replay?.analysis?.steps[replay.seq] ?? {};
  const lost = outcome !== null || solvable === false || estimate(view) === Infinity;
  const withinReach = lost ? 0 : starsFor(moves + (distance ?? 1), view);
  const figures = [
    { name: 'Moves', value: moves },
    { name: 'Par', value: par },
    {
      name: outcome ? 'Earned' : 'At stake',
      value: <Stars earned={stars ?? withinReach} className="mx-auto h-8 w-18 items-center" />,
    },
  ];
  return (
    <dl className="card grid grid-cols-3 divide-x py-2 text-center">
      {figures.map(({ name, value }) => (
        <div key={name}>
          <dt className="eyebrow">{name}</dt>
          <dd className="text-2xl font-bold tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
