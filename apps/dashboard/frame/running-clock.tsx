import { Timer } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { listMatches } from '#protocol/match-list';
import type { Match } from '#protocol/matches';
import { useApi } from '@/data/api';
import { matchHref } from '@/data/links';
import { useConnection, useNotice } from '@/data/notices';
import { useSession } from '@/data/session';
import { useUrlText } from '@/data/url';
import { ButtonLink } from '@/ui/button';
import { playSound } from '@/ui/sound';
import { HeaderNotice } from './header-notice';

const REFRESH_MS = 4000;
const CHIME = [660, 880].map((frequency, index) => ({ frequency, at: index * 0.15, duration: 0.25 }));

/** Points to a timed match of the player's from every other page, for as long as it runs. */
export function RunningClock(): ReactNode {
  const { player } = useSession();
  const id = useUrlText('id');
  const openId = usePathname() === '/match/' ? id : undefined;
  // It asks afresh on leaving a match's page, where that match may have ended.
  return player && <Reminder key={openId} playerId={player.id} openId={openId} />;
}

function Reminder({ playerId, openId }: { playerId: string; openId: string | undefined }): ReactNode {
  const [dismissed, setDismissed] = useState<readonly string[]>([]);
  const { data, refetch, isFetchedAfterMount } = useApi(listMatches, {
    query: { game: 'mineseeker', player: playerId, status: 'playing' },
  });
  const running = isFetchedAfterMount ? (data?.items as Match<'mineseeker'>[] | undefined) : [];
  const match = running?.find(({ id, view }) => view.turnEndsAt && id !== openId && !dismissed.includes(id));
  const shown = match !== undefined;
  const connected = useConnection() === 'open';

  useNotice('matchStarted', ({ matchId }) => {
    if (matchId !== openId) playSound(CHIME);
    void refetch();
  });
  // A notice is not kept for a socket that is down.
  useEffect(() => void (connected && refetch()), [connected, refetch]);
  useEffect(() => {
    if (!shown) return;
    const timer = setInterval(() => void refetch(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [shown, refetch]);
  if (!match) return null;

  const opponent = match.players.find((each) => each.id !== playerId);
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
      The clock is running in your match with <bdi>{opponent?.name}</bdi>.
    </HeaderNotice>
  );
}
