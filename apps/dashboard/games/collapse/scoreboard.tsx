import type { ReactNode } from 'react';
import type { View } from '#engines/collapse/advance';
import { estimate } from '#engines/collapse/estimate';
import { starsFor } from '#engines/collapse/stars';
import { Stars } from './stars';

export function Scoreboard({ view }: { view: View }): ReactNode {
  const { moves, par, stars, outcome } = view;
  // Any board that is not yet clear takes one more move at least.
  const withinReach = outcome || estimate(view) === Infinity ? 0 : starsFor(moves + 1, view);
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
