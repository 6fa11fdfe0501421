import { useMemo, type ReactNode } from 'react';
import { starsFor } from '#game/stars';
import { getLevel } from '#protocol/catalog';
import type { GameDescription } from '#protocol/server';
import { GameBoard, hasPicture } from '@/board/game-board';
import { useApi } from '@/data/api';
import type { BoardProps } from '@/game-ui/contract';
import { ScoreStrip } from '@/ui/card';
import { formatNumber } from '@/ui/format';
import { Stars } from '@/ui/stars';
import { MatchBoard, type Playing } from '../match-board';
import type { Puzzle } from '../types';

export function Board({ view, ...rest }: BoardProps<Puzzle> & { playing?: Playing }): ReactNode {
  const position = useMemo(
    () => ({ view: view.state, seat: 0, turn: view.outcome ? [] : [0], finished: view.outcome !== null }),
    [view],
  );
  return <MatchBoard position={position} {...rest} />;
}

export const OPENING = {
  seat: 0,
  turn: [0],
  players: [{ name: '' }],
  moves: [],
  events: [],
  active: false,
  finished: false,
};

/** A level as it opens. `children` stand in for one that has no picture. */
export function LevelPicture({
  game,
  id,
  children,
}: {
  game: GameDescription;
  id: string;
  children?: ReactNode;
}): ReactNode {
  const { data, isLoading } = useApi(getLevel, { params: { game: game.id, id } }, { staleTime: 30_000 });
  const view = (data as { view?: object | null } | undefined)?.view;
  const update = useMemo(() => view && { ...OPENING, view }, [view]);
  if (isLoading) return <div aria-busy className="aspect-square" />;
  if (!update || (children && !hasPicture(game, view))) return children;
  return <GameBoard game={game} mode="thumbnail" update={update} />;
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
