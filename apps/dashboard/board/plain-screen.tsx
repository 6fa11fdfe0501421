import { useState, type ReactNode } from 'react';
import type { BoardUpdate } from '#game/kit/board';
import { describeMove } from '#game/kit/words';
import type { GameDescription } from '#protocol/server';
import { useKeys } from '@/browser/keys';
import { Button } from '@/ui/button';
import { mainGrid } from './grid';
import { PointingContext, type Pointing } from './grid-view';
import { declaredMoves, MoveControls, type Send } from './move-controls';
import { PlainView } from './plain-view';
import { moveOnKey, movesThrough, moveThrough, type Spot } from './shortcuts';

interface PlainScreenProps {
  game: GameDescription;
  update: BoardUpdate;
  send: Send;
}

/** Play without a board: the view and a button for each move, with its grid and the arrow keys as shortcuts. */
export function PlainScreen({ game, update: { view, moves, active }, send }: PlainScreenProps): ReactNode {
  const grid = mainGrid(view);
  const [begun, setBegun] = useState<{ spots: Spot[]; among: typeof moves }>();
  const picked = begun?.among === moves ? begun.spots : [];
  const offered = grid && picked.length > 0 ? movesThrough(picked, moves, grid) : moves;

  // A key may be pressed before the one ahead of it is answered, when the legal moves are not known yet.
  const declared = declaredMoves(game);
  useKeys(({ key }) => {
    const move = active ? moveOnKey(key, declared) : undefined;
    if (move) void send(move);
    else if (key === 'Escape' && picked.length > 0) setBegun(undefined);
    else return false;
    return true;
  });

  const pointing: Pointing | null = grid && {
    picked,
    actionAt(spot) {
      const spots = [[...picked, spot], [spot]].find((each) => movesThrough(each, moves, grid).length > 0);
      if (!spots) return null;
      const move = moveThrough(spots, moves, grid);
      const onward = spots.length > 1;
      return move
        ? { title: describeMove(move), onward, act: () => void send(move) }
        : { onward, act: () => setBegun({ spots, among: moves }) };
    },
  };
  return (
    <>
      <PointingContext value={pointing}>
        <PlainView view={view} />
      </PointingContext>
      <MoveControls game={game} moves={offered} active={active} send={send} />
      {picked.length > 0 && (
        <Button variant="ghost" onClick={() => setBegun(undefined)}>
          Show all moves
        </Button>
      )}
      {active && ['ArrowLeft', 'ArrowUp'].some((key) => moveOnKey(key, declared)) && (
        <p className="text-center text-xs text-muted pointer-coarse:hidden">The arrow keys work too.</p>
      )}
    </>
  );
}
