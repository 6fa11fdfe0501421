import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GameDescription } from '#protocol/server';
import { Notice } from '@/ui/states';
import { BoardHost, type BoardHostProps } from './board-host';
import { mainGrid } from './grid';
import { GridView } from './grid-view';
import { PlainScreen } from './plain-screen';
import { PlainView } from './plain-view';
import { Thumbnail } from './thumbnail';

export type GameBoardProps = Pick<BoardHostProps, 'mode' | 'update' | 'send'> & { game: GameDescription };

/** Whether a small picture of the view would be more than a list of its fields. */
export const hasPicture = (game: GameDescription, view: unknown): boolean => Boolean(game.board ?? mainGrid(view));

/** A game's own board, or without one that works, its view and its moves in plain form. */
export function GameBoard({ game, ...props }: GameBoardProps): ReactNode {
  const { mode, update, send } = props;
  const picture = mode === 'thumbnail' && mainGrid(update.view);
  const plain = (broken: boolean): ReactNode =>
    picture ? (
      <div className="card p-3">
        <GridView {...picture} />
      </div>
    ) : (
      <div className="flex flex-col gap-3">
        {broken && mode !== 'thumbnail' && (
          <Notice tone="warn" icon={TriangleAlert}>
            This game’s board stopped working, so here is the match in plain form. Reload the page to try it again.
          </Notice>
        )}
        {send && !update.finished ? (
          <PlainScreen game={game} update={update} send={send} />
        ) : (
          <PlainView view={update.view} />
        )}
      </div>
    );
  const board = game.board ? <BoardHost files={game.board} fallback={() => plain(true)} {...props} /> : plain(false);
  return mode === 'thumbnail' ? <Thumbnail>{board}</Thumbnail> : board;
}
