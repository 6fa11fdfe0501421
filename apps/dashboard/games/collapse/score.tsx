import type { ReactNode } from 'react';
import { estimate } from '#engines/collapse/estimate';
import { starsFor } from '#game/stars';
import type { BoardProps } from '@/game-ui/contract';
import { ScoreStrip } from '@/ui/card';
import { Stars } from '@/ui/stars';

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
  return <ScoreStrip figures={figures} />;
}
