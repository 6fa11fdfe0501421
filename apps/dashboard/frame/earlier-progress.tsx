import { Undo2 } from 'lucide-react';
import { usePathname, useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { listMatches } from '#protocol/match-list';
import { downloadMyData } from '#protocol/profiles';
import { useStored } from '@/browser/stored';
import { ActionButton } from '@/data/action-button';
import { client } from '@/data/client';
import { earlierDeclined, returnToEarlierPlayer, useEarlierPlayer, useSession } from '@/data/session';
import { useGames, type HostedGame } from '@/game-ui/games';
import { HeaderNotice } from './header-notice';

/** Whether the signed-in player has done more than open pages. */
async function hasPlayed(playerId: string, games: readonly HostedGame[]): Promise<boolean> {
  const { items } = await client.call(listMatches, { query: { player: playerId, limit: 1 } });
  if (items.length > 0) return true;
  const { history } = await client.call(downloadMyData);
  return history.some(({ game, events }) => {
    const ofAVisit: readonly string[] = games.find(({ id }) => id === game)?.card.visitEvents ?? [];
    return events.some(({ type }) => !ofAVisit.includes(type));
  });
}

/** Once the server takes a refused token again: returns to it if that leaves nothing behind, and else offers to. */
export function EarlierProgress(): ReactNode {
  const { player, staff, guest } = useSession();
  const earlier = useEarlierPlayer();
  const declined = useStored(earlierDeclined);
  const known = useGames().length > 0;
  if (!known || !player || staff || !earlier || declined) return null;
  return <Offer key={player.id} playerId={player.id} guest={guest} name={earlier.name} />;
}

function Offer({ playerId, guest, name }: { playerId: string; guest: boolean; name: string }): ReactNode {
  const [asking, setAsking] = useState(false);
  const games = useGames();
  const path = usePathname();
  const router = useRouter();
  const switchBack = async (): Promise<void> => {
    await returnToEarlierPlayer();
    // The match on show belongs to the player who was left.
    if (path === '/match/') router.push('/');
  };

  useEffect(() => {
    let current = true;
    const decide = async (): Promise<void> => {
      if (!guest || (await hasPlayed(playerId, games))) setAsking(true);
      else if (current) await returnToEarlierPlayer({ forgetPresent: true });
    };
    decide().catch(() => setAsking(true));
    return () => void (current = false);
  }, [playerId, guest, games]);

  // The account page has the same offer.
  if (!asking || path === '/account/') return null;
  return (
    <HeaderNotice
      icon={Undo2}
      onDismiss={() => earlierDeclined.set('yes')}
      action={
        <ActionButton variant="primary" size="sm" action={switchBack}>
          Switch back
        </ActionButton>
      }
    >
      Your earlier progress is here
      <span className="max-sm:hidden">
        , as <bdi>{name}</bdi>
      </span>
      .
    </HeaderNotice>
  );
}
