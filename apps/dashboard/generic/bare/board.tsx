import { useMemo, type ReactNode } from 'react';
import { useSession } from '@/data/session';
import type { BoardProps } from '@/game-ui/contract';
import { useGame } from '@/game-ui/games';
import { MatchBoard, type Playing } from '../match-board';
import type { Bare } from '../types';

/** The contract does not say whose turn it is: a player's, for all that is known, unless they have no legal move. */
export function Board({ view, ...rest }: BoardProps<Bare> & { playing?: Playing }): ReactNode {
  const { match, replay, playing } = rest;
  const playerId = useSession().player?.id;
  const listsMoves = useGame(match.game)?.has.moves;
  const seat = match.players.findIndex(({ id }) => id === playerId);
  const finished = match.status === 'finished' && (!replay || replay.seq === replay.steps.length - 1);
  const toMove = playing !== undefined && match.status === 'playing' && (!listsMoves || playing.moves.length > 0);
  const position = useMemo(
    () => ({ view, seat: seat < 0 ? null : seat, turn: toMove ? [seat] : [], finished }),
    [view, seat, toMove, finished],
  );
  return <MatchBoard position={position} {...rest} />;
}
