import { RotateCcw, Swords } from 'lucide-react';
import type { ReactNode } from 'react';
import { opponentOf, type Side } from '#engines/mineseeker/board';
import { matchHref } from '@/browser/links';
import { useAction } from '@/data/api';
import type { LiveMatch } from '@/data/live-match';
import { Button, ButtonLink } from '@/ui/button';
import { ignoreSecondClick } from '@/ui/double-click';

const CLOSED = {
  withdrawn: 'The offer of a rematch was withdrawn.',
  declined: 'The offer of a rematch was declined.',
  lapsed: 'The offer of a rematch has lapsed.',
};

export function Rematch({ live, side }: { live: LiveMatch<'mineseeker'>; side: Side }): ReactNode {
  const { mutate, isPending } = useAction((type: 'rematch' | 'withdrawRematch' | 'declineRematch') => {
    ignoreSecondClick();
    return live.send({ type });
  });
  const { askedBy, matchId } = live.match.view.rematch;
  if (matchId) {
    return (
      <ButtonLink href={matchHref(matchId)} variant="gold" icon={Swords}>
        Go to the rematch
      </ButtonLink>
    );
  }
  const [asked, offered] = [askedBy.includes(side), askedBy.includes(opponentOf(side))];
  const last = live.step?.events.at(-1);
  const closed = last?.type === 'RematchClosed' && CLOSED[last.reason];
  const news = offered ? !asked && 'Your opponent wants a rematch.' : closed;
  const waitingFor = offered ? 'Starting the rematch' : 'Waiting for your opponent';
  const action = offered ? 'Accept the rematch' : 'Rematch';
  return (
    <>
      {news && (
        <p role="status" className="font-semibold text-marker">
          {news}
        </p>
      )}
      <div className="flex flex-wrap gap-2 *:grow">
        <Button variant="gold" icon={RotateCcw} busy={asked || isPending} onClick={() => mutate('rematch')}>
          {asked ? waitingFor : action}
        </Button>
        {asked !== offered && (
          <Button
            variant="onFelt"
            disabled={isPending}
            onClick={() => mutate(asked ? 'withdrawRematch' : 'declineRematch')}
          >
            {asked ? 'Withdraw the offer' : 'Decline'}
          </Button>
        )}
      </div>
    </>
  );
}
