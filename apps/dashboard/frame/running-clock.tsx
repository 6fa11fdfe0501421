import { Timer } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { listMatches } from '#protocol/match-list';
import type { Match } from '#protocol/matches';
import { matchHref } from '@/browser/links';
import { playSound, tune } from '@/browser/sound';
import { useApi } from '@/data/api';
import { useConnection, useNotice } from '@/data/connection';
import { useSession } from '@/data/session';
import type { GameCard } from '@/game-ui/contract';
import { useGames } from '@/game-ui/games';
import { ButtonLink } from '@/ui/button';
import { HeaderNotice } from './header-notice';
import { othersIn, useOpenMatchId } from './open-match';

const REFRESH_MS = 4000;
/** The list is read from read models, which may trail the news that a match has begun. */
const LOOKS_AFTER_NEWS = 5;
const CHIME = tune([660, 880], 0.15, { duration: 0.25 });

/** Points to a timed match of the player's from every other page, for as long as it runs. */
export function RunningClock(): ReactNode {
  const { player } = useSession();
  const openId = useOpenMatchId();
  const timed = useGames().flatMap(({ card }) => (card.clockRuns ? [card] : []));
  // It asks afresh on leaving a match's page, where that match may have ended.
  return (
    player &&
    timed.map((card) => <Reminder key={`${card.id} ${openId}`} card={card} playerId={player.id} openId={openId} />)
  );
}

function Reminder({ card, playerId, openId }: { card: GameCard; playerId: string; openId?: string }): ReactNode {
  const [dismissed, setDismissed] = useState<readonly string[]>([]);
  const { data, refetch, isFetchedAfterMount } = useApi(listMatches, {
    query: { game: card.id, player: playerId, status: 'playing' },
  });
  const running = isFetchedAfterMount ? (data?.items as Match[] | undefined) : [];
  const match = running?.find(({ id, view }) => card.clockRuns?.(view) && id !== openId && !dismissed.includes(id));
  const shown = match !== undefined;
  const [looksLeft, setLooksLeft] = useState(1);
  const looking = shown || looksLeft > 0;
  const connected = useConnection() === 'open';

  useNotice('matchStarted', ({ game, matchId }) => {
    if (game !== card.id) return;
    if (matchId !== openId) playSound(CHIME);
    setLooksLeft(LOOKS_AFTER_NEWS);
    void refetch();
  });
  // A notice is not kept for a socket that is down.
  useEffect(() => void (connected && refetch()), [connected, refetch]);
  useEffect(() => {
    if (!looking) return;
    const timer = setInterval(() => {
      setLooksLeft((left) => Math.max(0, left - 1));
      void refetch();
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [looking, refetch]);
  if (!match) return null;

  return (
    <HeaderNotice
      icon={Timer}
      onDismiss={() => setDismissed([...dismissed, match.id])}
      action={
        <ButtonLink href={matchHref(match.id)} variant="primary" size="sm" aria-label="Go to the match">
          <span>
            Go<span className="max-sm:hidden"> to the match</span>
          </span>
        </ButtonLink>
      }
    >
      The clock is running in your match with <bdi>{othersIn(match, playerId)}</bdi>.
    </HeaderNotice>
  );
}
