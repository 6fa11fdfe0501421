import { ChartLine, RotateCcw, Swords } from 'lucide-react';
import type { ReactNode } from 'react';
import { opponentOf, type Side } from '#engines/mineseeker/board';
import { useAction } from '@/data/api';
import { lobbyHref, matchHref, replayHref } from '@/data/links';
import type { LiveMatch } from '@/data/live-match';
import { Button, ButtonLink } from '@/ui/button';
import { describeEnding } from './steps';

export function Result({ live, side }: { live: LiveMatch<'mineseeker'>; side: Side }): ReactNode {
  const { id, view } = live.match;
  const verdict = view.winner === side ? 'You won' : 'You lost';
  return (
    <section aria-label="Result" className="felt flex animate-rise flex-col gap-3 rounded-card p-5">
      <div role="status">
        <h2 className="text-3xl font-bold">{view.winner ? verdict : 'No result'}</h2>
        <p className="text-on-felt">{describeEnding(view)}.</p>
      </div>
      {view.first && <Rematch live={live} side={side} />}
      <div className="flex flex-wrap gap-2 *:grow">
        {view.first && (
          <ButtonLink href={replayHref(id)} icon={ChartLine}>
            Replay and analysis
          </ButtonLink>
        )}
        <ButtonLink href={lobbyHref('mineseeker')}>New match</ButtonLink>
      </div>
    </section>
  );
}

function Rematch({ live, side }: { live: LiveMatch<'mineseeker'>; side: Side }): ReactNode {
  const ask = useAction(() => live.send({ type: 'rematch' }));
  const { askedBy, matchId } = live.match.view.rematch;
  if (matchId) {
    return (
      <ButtonLink href={matchHref(matchId)} variant="gold" icon={Swords}>
        Go to the rematch
      </ButtonLink>
    );
  }
  const [asked, offered] = [askedBy.includes(side), askedBy.includes(opponentOf(side))];
  if (asked) {
    return (
      <Button variant="gold" busy>
        {offered ? 'Starting the rematch' : 'Waiting for your opponent'}
      </Button>
    );
  }
  return (
    <>
      {offered && (
        <p role="status" className="font-semibold text-marker">
          Your opponent wants a rematch.
        </p>
      )}
      <Button variant="gold" icon={RotateCcw} busy={ask.isPending} onClick={() => ask.mutate()}>
        {offered ? 'Accept the rematch' : 'Rematch'}
      </Button>
    </>
  );
}
