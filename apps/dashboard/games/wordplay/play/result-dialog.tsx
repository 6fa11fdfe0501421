import { ArrowRight, Film, House, Ticket } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import type { PublicEvent } from '#engines/wordplay/events';
import { STARS_PER_BOARD } from '#engines/wordplay/rules';
import type { View } from '#engines/wordplay/view';
import { lobbyHref, replayHref } from '@/browser/links';
import { useStartMatch } from '@/data/play';
import { useTestedDraft } from '@/data/playtest';
import { AfterPlaytest } from '@/matches/after-playtest';
import { Button, ButtonLink } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { formatNumber, plural } from '@/ui/format';
import { Notice } from '@/ui/states';
import { BonusButton, bonusWaits } from '../bonus-button';
import { isOpen, useLevels, useOpenLevel } from '../levels';
import { Coin, droppedText, EARNED_BY, Slots, starsIn, titleOf } from '../pieces';

function headline(view: View): string {
  if (view.outcome === 'forfeited') return 'Bonus Puzzle forfeited';
  if (view.outcome === 'expired') return 'This daily puzzle is over';
  if (view.outcome === 'abandoned') return 'This board was closed';
  return view.mode === 'bonus' && starsIn(view, 'collected') === STARS_PER_BOARD
    ? 'Grand prize!'
    : `${titleOf(view)} complete`;
}

function remarkOn({ outcome, replay }: View): string {
  if (outcome === 'expired') return ' Its day has ended, and it pays no more. Today has a puzzle of its own.';
  return replay ? ' A solved level pays nothing again.' : '';
}

function payouts({ mode, payout }: View): [name: string, coins: number][] {
  if (mode === 'bonus') {
    return [
      ['Star coins', payout.star],
      ['Grand prize', payout.grandPrize],
      ['Word coins', payout.word + payout.coinWord + payout.bonusWord],
    ];
  }
  const rows: [string, number][] = [
    ['Words', payout.word],
    ['Coin word', payout.coinWord],
    ['Bonus words', payout.bonusWord],
    ['Coins on the board', payout.dailyCoin],
    ['For finishing', payout.level + payout.daily],
  ];
  return rows.filter(([, coins]) => coins > 0);
}

interface ResultProps {
  matchId: string;
  view: View;
  career: CareerView | undefined;
}

interface ResultDialogProps extends ResultProps {
  /** The last step's, when it was made on this page. */
  events: readonly PublicEvent[];
  open: boolean;
  onClose: () => void;
}

export function ResultDialog({ events, open, onClose, ...result }: ResultDialogProps): ReactNode {
  const { view, career } = result;
  const tested = useTestedDraft(result.matchId);
  const stars = starsIn(view, 'collected');
  const dropped = events.filter((event) => event.type === 'TriggerDropped');
  const found = `${view.found.length} of ${plural(view.entries.length, 'word')} found.`;
  const pack = events.filter((event) => event.type === 'TriggerMet').find((event) => event.pack)?.pack;
  const gotTokens = events.some((event) => event.type === 'TokensChanged' && event.amount > 0);
  return (
    <Dialog
      open={open}
      onClose={onClose}
      title={headline(view)}
      description={`${found}${pack ? ` That finishes ${pack.name}.` : ''}${remarkOn(view)}`}
      actions={tested ? <AfterPlaytest tested={tested} /> : <NextSteps {...result} />}
    >
      <div className="grid gap-4">
        {view.mode === 'bonus' && (
          <div className="py-2 text-center">
            <Slots large stars={stars} />
            <p className="mt-3 text-lg font-semibold">
              {stars} of {STARS_PER_BOARD} stars
            </p>
          </div>
        )}
        <dl className="rounded-control bg-sunken px-4 py-1.5">
          {[...payouts(view), ['Total', view.coinsEarned] as const].map(([name, coins]) => (
            <div
              key={name}
              className="flex justify-between border-line-strong py-1.5 last:font-bold last:not-first:border-t"
            >
              <dt>{name}</dt>
              <dd className="flex items-center gap-1.5 tabular-nums">
                {formatNumber(coins)}
                <Coin />
              </dd>
            </div>
          ))}
        </dl>
        {gotTokens && (
          <Notice tone="good" icon={Ticket}>
            You also earned a free hint, target and rocket.
          </Notice>
        )}
        {dropped.map((drop) => (
          <Notice key={drop.trigger}>{droppedText(drop)}.</Notice>
        ))}
        {view.mode !== 'bonus' && !tested && career?.bonus && bonusWaits(career) && (
          <div>
            <p className="mb-2 text-center text-sm text-muted">Yours for {EARNED_BY[career.bonus.trigger]}:</p>
            <BonusButton career={career} />
          </div>
        )}
      </div>
    </Dialog>
  );
}

function NextSteps({ matchId, view, career }: ResultProps): ReactNode {
  const start = useStartMatch('wordplay');
  const { open, opening } = useOpenLevel();
  const following = useLevels().data?.find(({ number }) => number > view.level)?.number;
  const inOrder =
    view.mode === 'regular' && view.outcome === 'solved' && following && career && isOpen(career, following);
  const next = inOrder ? following : career?.nextLevel;
  const newDaily = view.outcome === 'expired' && career?.daily.status !== 'finished';
  return (
    <>
      <ButtonLink href={replayHref(matchId)} icon={Film} className="grow">
        Replay
      </ButtonLink>
      <ButtonLink href={lobbyHref('wordplay')} icon={House} className="grow">
        Home
      </ButtonLink>
      {(newDaily || next) && (
        <Button
          variant="primary"
          autoFocus
          busy={start.isPending || opening}
          onClick={() => (next && !newDaily ? open(next) : start.mutate({ mode: 'daily' }))}
          className="grow"
        >
          {newDaily ? 'Play today’s puzzle' : `Play level ${next}`}
          <ArrowRight className="size-4" />
        </Button>
      )}
    </>
  );
}
