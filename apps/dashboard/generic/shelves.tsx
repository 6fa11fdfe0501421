import type { ReactNode } from 'react';
import { isSolo } from '#game/game';
import { useSession } from '@/data/session';
import type { HostedGame } from '@/game-ui/games';
import { MatchShelf } from '@/matches/match-tiles';

/** The matches that a lobby leads to. Each shelf is left out while it is empty. */
export function Shelves({ game }: { game: HostedGame }): ReactNode {
  const { player } = useSession();
  const own = { game: game.id, player: player?.id };
  return (
    <>
      {player && <MatchShelf title="Your matches in play" filters={{ ...own, status: 'playing' }} />}
      {player && <MatchShelf title="Waiting for players" filters={{ ...own, status: 'waiting' }} />}
      {!isSolo(game) && <MatchShelf title="Watch live" filters={{ game: game.id, status: 'playing' }} limit={3} />}
      <MatchShelf title="Recent matches" filters={{ game: game.id, status: 'finished' }} limit={3} />
    </>
  );
}
