import { useMemo, type ReactNode } from 'react';
import type { BoardUpdate } from '#game/kit/board';
import type { AnyMove } from '#game/kit/shapes';
import type { MatchHeader } from '#protocol/matches';
import { GameBoard, hasPicture } from '@/board/game-board';
import type { Send } from '@/board/move-controls';
import { useGame } from '@/game-ui/games';

/** Given to a board in play, and nowhere else. */
export interface Playing {
  readonly moves: readonly AnyMove[];
  readonly send: Send;
}

interface MatchBoardProps {
  match: Pick<MatchHeader, 'game' | 'players'>;
  /** The board is told of each new object, so keep one that has not changed. */
  position: Position;
  events: readonly AnyMove[];
  thumbnail?: boolean;
  replay?: object;
  playing?: Playing;
}

export type Position = Pick<BoardUpdate, 'seat' | 'turn' | 'finished'> & { readonly view: unknown };

const NONE: readonly never[] = [];

/** What each shape's board has in common. */
export function MatchBoard(props: MatchBoardProps): ReactNode {
  const { match, position, events, thumbnail, replay, playing } = props;
  const game = useGame(match.game);
  const { players } = match;
  const active = playing !== undefined && position.seat !== null && position.turn.includes(position.seat);
  const moves = active ? playing.moves : NONE;
  const news = events.length > 0 ? events : NONE;
  const update = useMemo(
    () =>
      ({
        ...position,
        moves,
        active,
        events: news as BoardUpdate['events'],
        players: players.map(({ name }) => ({ name })),
      }) as BoardUpdate,
    [position, moves, active, news, players],
  );
  const mode = thumbnail ? 'thumbnail' : replay ? 'replay' : playing ? 'play' : 'watch';
  if (game && thumbnail && !hasPicture(game, position.view)) {
    return (
      <div className="aspect-square w-full overflow-hidden rounded-control">
        <game.card.Artwork />
      </div>
    );
  }
  return game && <GameBoard game={game} mode={mode} update={update} send={playing?.send} />;
}
