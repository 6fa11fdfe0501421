import { ChartLine, RotateCcw, Swords } from 'lucide-react';
import type { ReactNode } from 'react';
import { opponentOf, type Side } from '#engines/mineseeker/board';
import { lobbyHref, matchHref, replayHref } from '@/browser/links';
import { useAction } from '@/data/api';
import type { LiveMatch } from '@/data/live-match';
import { RatingNote } from '@/matches/rating-note';
import { Button, ButtonLink } from '@/ui/button';
import { ignoreSecondClick } from '@/ui/double-click';
import { describeEnding } from './steps';

const CLOSED = {
  withdrawn: 'The offer of a rematch was withdrawn.',
  declined: 'The offer of a rematch was declined.',
  lapsed: 'The offer of a rematch has lapsed.',
};

function Rematch({ live, side }: { live: LiveMatch<'mineseeker'>; side: Side }): ReactNode {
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

export function Result({ live, side }: { live: LiveMatch<'mineseeker'>; side: Side }): ReactNode {
  const { id, view } = live.match;
  const verdict = view.winner === side ? 'You won' : 'You lost';
  return (
    <section aria-label="Result" className="felt flex animate-rise flex-col gap-3 rounded-card p-5">
      <div role="status">
        <h2 className="text-3xl font-bold">{view.winner ? verdict : 'No result'}</h2>
        <p className="text-on-felt">{describeEnding(view)}.</p>
        <p className="mt-1 min-h-10 text-sm text-on-felt">
          <RatingNote match={live.match} />
        </p>
      </div>
      <Rematch live={live} side={side} />
      <div className="flex flex-wrap gap-2 *:grow">
        <ButtonLink href={replayHref(id)} icon={ChartLine}>
          Replay and analysis
        </ButtonLink>
        <ButtonLink href={lobbyHref('mineseeker')}>New match</ButtonLink>
      </div>
    </section>
  );
}
