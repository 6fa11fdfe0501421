import { ChartLine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Side } from '#engines/mineseeker/board';
import { getMatchRating, type UnratedReason } from '#protocol/leaderboards';
import { lobbyHref, replayHref } from '@/browser/links';
import { useApi } from '@/data/api';
import type { LiveMatch } from '@/data/live-match';
import { ButtonLink } from '@/ui/button';
import { Rematch } from './rematch';
import { describeEnding } from './steps';

const UNRATED: Readonly<Record<UnratedReason, string>> = {
  unfinished: 'the match is not over',
  bot: 'matches against bots do not count',
  'mixed-populations': 'playtests and matches against simulated players do not count',
  'no-winner': 'nobody won',
  'too-short': 'the match ended before both of you had moved',
  'same-opponent': 'a lead over one opponent counts only up to two wins',
};

export function Result({ live, side }: { live: LiveMatch<'mineseeker'>; side: Side }): ReactNode {
  const { id, view } = live.match;
  const rating = useApi(getMatchRating, { params: { id } }).data;
  const verdict = view.winner === side ? 'You won' : 'You lost';
  return (
    <section aria-label="Result" className="felt flex animate-rise flex-col gap-3 rounded-card p-5">
      <div role="status">
        <h2 className="text-3xl font-bold">{view.winner ? verdict : 'No result'}</h2>
        <p className="text-on-felt">{describeEnding(view)}.</p>
        <p className="mt-1 min-h-10 text-sm text-on-felt">
          {rating && (rating.reason ? `Unrated: ${UNRATED[rating.reason]}.` : 'This match counts for your rating.')}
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
