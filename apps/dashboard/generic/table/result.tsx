import { Clapperboard, RotateCcw, Swords } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import type { TableView } from '#game/kit/table/shapes';
import { lobbyHref, matchHref, replayHref } from '@/browser/links';
import { ActionButton } from '@/data/action-button';
import { useSteps, type LiveMatch } from '@/data/live-match';
import { RatingNote } from '@/matches/rating-note';
import { ButtonLink } from '@/ui/button';
import { formatPlacing } from '@/ui/format';
import type { Table } from '../types';
import { sendOnce } from './waiting-room';
import { describeEnding, namesAt } from './words';

function verdictOf({ seats, seat }: TableView): string {
  const own = seats[seat ?? -1];
  if (!own || own.placing === null) return 'No result';
  const rivals = seats.filter((other) => other !== own && (own.team === null || other.team !== own.team));
  if (rivals.every(({ placing }) => placing === own.placing)) return 'A draw';
  const tied = rivals.some(({ placing }) => placing === own.placing);
  const who = own.team === null || own.gone ? 'You' : 'Your team';
  if (own.placing === 1 && !tied) return `${who} won`;
  if (new Set(rivals.map(({ team }, index) => team ?? index)).size === 1) return `${who} lost`;
  return `${who} ${tied ? 'tied for' : 'came'} ${formatPlacing(own.placing)}`;
}

function Rematch({ live }: { live: LiveMatch<Table> }): ReactNode {
  const router = useRouter();
  const { match, step } = live;
  const { seat, seats, rematch } = match.view;
  useSteps(live, ({ events }) => {
    for (const event of events) if (event.type === 'RematchStarted') router.push(matchHref(event.rematchId as string));
  });
  if (rematch.matchId) {
    return (
      <ButtonLink href={matchHref(rematch.matchId)} variant="gold" icon={Swords}>
        Go to the rematch
      </ButtonLink>
    );
  }
  const { askedBy } = rematch;
  const asked = askedBy.includes(seat ?? -1);
  const awaited = seats.flatMap(({ bot }, index) => (bot || askedBy.includes(index) ? [] : index));
  const offered = askedBy.length > 0;
  let news = step?.events.some(({ type }) => type === 'RematchClosed') ? 'The rematch is off.' : '';
  if (offered) news = `${namesAt(match, askedBy)} ${askedBy.length > 1 ? 'want' : 'wants'} a rematch.`;
  if (asked) news = awaited.length > 0 ? `Waiting for ${namesAt(match, awaited)} to accept.` : 'Starting the rematch.';
  return (
    <>
      <p role="status" className="text-sm font-semibold wrap-anywhere text-marker empty:-mt-2">
        {news}
      </p>
      {!asked && (
        <ActionButton variant="gold" icon={RotateCcw} action={() => sendOnce(live, { type: 'rematch' })}>
          {offered ? 'Accept the rematch' : 'Rematch'}
        </ActionButton>
      )}
      {offered && (
        <ActionButton variant="onFelt" action={() => sendOnce(live, { type: 'declineRematch' })}>
          {asked ? 'Call it off' : 'Decline'}
        </ActionButton>
      )}
    </>
  );
}

export function Result({ live }: { live: LiveMatch<Table> }): ReactNode {
  const { match } = live;
  const { view } = match;
  const verdict = verdictOf(view);
  const ending = describeEnding(
    match,
    view.seats.map(({ placing }) => placing),
  );
  return (
    <section aria-label="Result" className="felt flex animate-rise flex-col gap-2 rounded-card p-5">
      <div role="status" className="mb-2">
        <h2 className="text-3xl font-bold">{verdict}</h2>
        <p className="mt-1 min-h-10 text-sm wrap-anywhere text-on-felt">
          {!['You won', ending].includes(verdict) && `${ending}. `}
          <RatingNote match={match} />
        </p>
      </div>
      <Rematch live={live} />
      <div className="flex flex-wrap gap-2 *:grow">
        <ButtonLink href={replayHref(match.id)} icon={Clapperboard} variant="onFelt">
          Watch replay
        </ButtonLink>
        <ButtonLink href={lobbyHref(match.game)} variant="onFelt">
          New match
        </ButtonLink>
      </div>
    </section>
  );
}
