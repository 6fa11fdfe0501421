import { useMemo, type ReactNode } from 'react';
import { MAX_STARS } from '#game/attempts';
import type { PuzzleView } from '#game/kit/puzzle/shapes';
import { getLevel } from '#protocol/catalog';
import { useApi } from '@/data/api';
import type { BoardProps } from '@/game-ui/contract';
import { ScoreStrip } from '@/ui/card';
import { formatNumber } from '@/ui/format';
import { Stars } from '@/ui/stars';
import { MatchBoard, type Playing } from '../match-board';
import type { Puzzle } from '../types';

export function starsFor(moves: number, { par, twoStarSlack }: Pick<PuzzleView, 'par' | 'twoStarSlack'>): number {
  if (par === null || moves <= par) return MAX_STARS;
  return moves <= par + twoStarSlack ? 2 : 1;
}

export function Board({ view, ...rest }: BoardProps<Puzzle> & { playing?: Playing }): ReactNode {
  const position = useMemo(
    () => ({ view: view.state, seat: 0, turn: view.outcome ? [] : [0], finished: view.outcome !== null }),
    [view],
  );
  return <MatchBoard position={position} {...rest} />;
}

const NOBODY = [{ id: '', name: '', score: 0, placing: null }];

/** A level as it opens. */
export function LevelPicture({ game, id }: { game: string; id: string }): ReactNode {
  const { data, isLoading } = useApi(getLevel, { params: { game, id } }, { staleTime: 30_000 });
  const view = (data as { view?: unknown } | undefined)?.view;
  const position = useMemo(() => ({ view, seat: 0, turn: [0], finished: false }), [view]);
  if (view === undefined || view === null) return <div aria-busy={isLoading} className="aspect-square" />;
  return <MatchBoard match={{ game, players: NOBODY }} position={position} events={[]} thumbnail />;
}

export function Scoreboard({ view }: Pick<BoardProps<Puzzle>, 'view'>): ReactNode {
  const { moves, par, points, stars, outcome } = view;
  // A level that is not solved takes one more move at least.
  const earned = outcome ? (stars ?? 0) : starsFor(moves + 1, view);
  return (
    <ScoreStrip
      figures={[
        { name: 'Moves', value: moves },
        ...(par === null ? [] : [{ name: 'Par', value: par }]),
        ...(points > 0 ? [{ name: 'Points', value: formatNumber(points) }] : []),
        {
          name: outcome ? 'Earned' : 'At stake',
          value: <Stars earned={earned} className="mx-auto h-8 w-16 items-center" />,
        },
      ]}
    />
  );
}
