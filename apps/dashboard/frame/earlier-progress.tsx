import { Undo2 } from 'lucide-react';
import { usePathname, useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { useAction } from '@/data/api';
import { hasPlayed } from '@/data/has-played';
import { earlierDeclined, returnToEarlierPlayer, useEarlierPlayer, useSession } from '@/data/session';
import { useStored } from '@/data/stored';
import { Button } from '@/ui/button';
import { HeaderNotice } from './header-notice';

/** Once the server takes a refused token again: returns to it if that leaves nothing behind, and else offers to. */
export function EarlierProgress(): ReactNode {
  const { player, designer, registered } = useSession();
  const earlier = useEarlierPlayer();
  const declined = useStored(earlierDeclined);
  if (!player || designer || !earlier || declined) return null;
  return <Offer key={player.id} playerId={player.id} registered={registered} name={earlier.name} />;
}

function Offer({ playerId, registered, name }: { playerId: string; registered: boolean; name: string }): ReactNode {
  const [asking, setAsking] = useState(false);
  const path = usePathname();
  const router = useRouter();
  const { mutate, isPending } = useAction(async () => {
    await returnToEarlierPlayer();
    // The match on show belongs to the player who was left.
    if (path === '/match/') router.push('/');
  });

  useEffect(() => {
    let current = true;
    const decide = async (): Promise<void> => {
      if (registered || (await hasPlayed(playerId))) setAsking(true);
      else if (current) await returnToEarlierPlayer({ forgetPresent: true });
    };
    decide().catch(() => setAsking(true));
    return () => void (current = false);
  }, [playerId, registered]);

  // The account page has the same offer.
  if (!asking || path === '/account/') return null;
  return (
    <HeaderNotice
      icon={Undo2}
      onDismiss={() => earlierDeclined.set('yes')}
      action={
        <Button variant="primary" size="sm" busy={isPending} onClick={() => mutate()}>
          Switch back
        </Button>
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
