import { useMemo, type ReactNode } from 'react';
import type { BoardProps } from '@/game-ui/contract';
import { MatchBoard, type Playing } from '../match-board';
import type { Table } from '../types';

export function Board({ view, ...rest }: BoardProps<Table> & { playing?: Playing }): ReactNode {
  const position = useMemo(
    () => ({ view: view.state, seat: view.seat, turn: view.turn, finished: view.outcome !== null }),
    [view],
  );
  if (view.state !== null) return <MatchBoard position={position} {...rest} />;
  return (
    <p className="grid aspect-square max-h-72 w-full place-content-center rounded-card bg-sunken text-center text-sm text-muted">
      <span className="text-2xl font-bold text-ink tabular-nums">
        {view.seats.length} of {view.size}
      </span>{' '}
      seats taken
    </p>
  );
}
