import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import { useEffect, useMemo, useState, type CSSProperties, type ReactNode } from 'react';
import type { GameDescription } from '#protocol/server';
import { BoardHost } from '@/board/board-host';
import { PlainView } from '@/board/plain-view';
import type { CanvasProps } from '@/game-ui/editor-part';
import { Notice } from '@/ui/states';
import { OPENING } from '../board';

/** Where the element that a board marks with `data-grid` lies within it. Shares hold when the board is scaled. */
function placeOfGrid(board: HTMLElement): CSSProperties | null {
  const [outer, grid] = [board, board.querySelector('[data-grid]')].map((each) => each?.getBoundingClientRect());
  if (!outer?.height || !grid?.height) return null;
  const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(3)}%`;
  return {
    left: share(grid.left - outer.left, outer.width),
    top: share(grid.top - outer.top, outer.height),
    width: share(grid.width, outer.width),
    height: share(grid.height, outer.height),
  };
}

/** Null for a board that marks no grid or has thrown, and undefined until it has opened. */
function useGridPlace(board: HTMLElement | null | undefined): CSSProperties | null | undefined {
  const [place, setPlace] = useState<CSSProperties | null>();
  useEffect(() => {
    if (!board) return;
    const measure = (): void => setPlace(placeOfGrid(board));
    const [sizes, changes] = [new ResizeObserver(measure), new MutationObserver(measure)];
    sizes.observe(board);
    changes.observe(board, { subtree: true, childList: true, attributes: true });
    return () => [sizes, changes].forEach((observer) => observer.disconnect());
  }, [board]);
  return board && place;
}

/** The game's own board, with the cover over its cells if it says where they are, and under it otherwise. */
export function Canvas({
  game,
  paints,
  view,
  tried,
  cover,
}: CanvasProps & { game: GameDescription; paints: boolean }): ReactNode {
  const shown = tried?.after ?? view;
  const update = useMemo(() => ({ ...OPENING, view: shown as object }), [shown]);
  const [board, setBoard] = useState<HTMLElement | null>();
  const place = useGridPlace(board);
  if (!game.board) return <PlainView view={shown} />;
  const fallback = (): ReactNode => (
    <div className="flex flex-col gap-3">
      {!cover && <PlainView view={shown} />}
      <Notice tone="warn" icon={TriangleAlert}>
        The game’s board could not draw this, so here it is in plain form.
      </Notice>
    </div>
  );
  return (
    <div className="relative mx-auto flex w-full max-w-[max(20rem,100dvh-22rem)] flex-col gap-3">
      <BoardHost files={game.board} mode={paints ? 'edit' : 'replay'} {...{ update, fallback }} onOpen={setBoard} />
      {cover && place !== undefined && (
        <div
          data-plain={place ? undefined : ''}
          className={clsx(place ? 'absolute' : '-order-1')}
          style={place ?? undefined}
        >
          {cover}
        </div>
      )}
    </div>
  );
}
