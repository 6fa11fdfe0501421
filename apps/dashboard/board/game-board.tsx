import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GameDescription } from '#protocol/server';
import { Notice } from '@/ui/states';
import { BoardHost, type BoardHostProps } from './board-host';
import { MoveControls } from './move-controls';
import { PlainView } from './plain-view';
import { Thumbnail } from './thumbnail';

export type GameBoardProps = Pick<BoardHostProps, 'mode' | 'update' | 'send'> & { game: GameDescription };

/** A game's own board, or without one that works, its view and its moves in plain form. */
export function GameBoard({ game, ...props }: GameBoardProps): ReactNode {
  const { mode, update, send } = props;
  const plain = (broken: boolean): ReactNode => (
    <div className="flex flex-col gap-3">
      {broken && mode !== 'thumbnail' && (
        <Notice tone="warn" icon={TriangleAlert}>
          This game’s board stopped working, so here is the match in plain form. Reload the page to try it again.
        </Notice>
      )}
      <PlainView view={update.view} />
      {send && !update.finished && <MoveControls game={game} moves={update.moves} active={update.active} send={send} />}
    </div>
  );
  const board = game.board ? <BoardHost files={game.board} fallback={() => plain(true)} {...props} /> : plain(false);
  return mode === 'thumbnail' ? <Thumbnail>{board}</Thumbnail> : board;
}
