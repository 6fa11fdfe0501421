import type { ReactNode } from 'react';
import type { BoardProps } from '@/game-ui/contract';
import { Stars } from '@/ui/stars';
import { MovingBlocks } from './moving-blocks';
import { ReplayBoard } from './replay-board';
import { moverIn } from './transition';
import { BoardPicture, Tray } from './tray';

interface Props extends BoardProps<'collapse'> {
  /** The player's controls, laid over the cells. */
  cover?: ReactNode;
}

export function Board({ match, view, events, thumbnail, replay, cover }: Props): ReactNode {
  if (replay) return <ReplayBoard view={view} events={events} replay={replay} />;
  if (thumbnail) {
    return (
      <div className="relative">
        <BoardPicture board={view} />
        {view.stars && (
          <Stars
            earned={view.stars}
            className="absolute top-1/2 left-1/2 w-3/5 -translate-1/2 rounded-full bg-surface px-[6%] py-[3%] shadow-float"
          />
        )}
      </div>
    );
  }
  return (
    <Tray board={view} cover={cover} surroundings={22}>
      <MovingBlocks board={view} mover={moverIn(events)} step={match.seq} />
    </Tray>
  );
}
