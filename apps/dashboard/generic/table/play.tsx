import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import type { Step } from '#protocol/frames';
import { useSingleMove } from '@/board/sending';
import { lobbyHref } from '@/browser/links';
import { useInSight } from '@/browser/motion';
import { useSteps, type LiveMatch } from '@/data/live-match';
import { useQueue } from '@/data/quick-match';
import type { HostedGame } from '@/game-ui/games';
import { ResignButton } from '@/matches/resign-button';
import { PageHeader } from '@/ui/page';
import { inOneLine, isMove, SEAT_COLORS } from '../steps';
import type { Table } from '../types';
import { Board } from './board';
import { Result } from './result';
import { Clock, Seats } from './seats';
import { WaitingRoom } from './waiting-room';
import { describeStep, describeTurn, nameAt } from './words';

interface Props {
  live: LiveMatch<Table>;
  game: HostedGame;
}

export function Play({ live, game }: Props): ReactNode {
  const { state, mode, seat } = live.match.view;
  useQueue(live, state === null && mode === 'quick' && seat !== null);
  const header = <PageHeader title={game.title} back={{ href: lobbyHref(game.id), label: 'Lobby' }} />;
  return (
    <div className={clsx('mx-auto', state === null ? 'max-w-lg' : 'max-w-5xl')}>
      {header}
      {state === null ? (
        <div className="card -mt-2 flex flex-col gap-4 p-5">
          <WaitingRoom live={live} game={game} />
        </div>
      ) : (
        <AtTable live={live} />
      )}
    </div>
  );
}

function AtTable({ live }: Pick<Props, 'live'>): ReactNode {
  const { match, step, moves } = live;
  const { view } = match;
  const send = useSingleMove(live.send);
  const over = view.outcome !== null;
  const result = useInSight<HTMLDivElement>(Number(over));
  const gone = Boolean(view.seats[view.seat ?? -1]?.gone);
  const mine = !gone && view.turn.includes(view.seat ?? -1);
  // On a phone, more than a row of seats would push the board out of sight.
  const seatsBelow = !over && view.size > 2;
  const ownClock = seatsBelow && view.seats[view.seat ?? -1]?.turnEndsAt;
  return (
    <div className="-mt-1 grid grid-cols-1 items-start gap-x-8 gap-y-3 lg:grid-cols-[minmax(0,1fr)_20rem] lg:grid-rows-[auto_1fr]">
      <aside aria-label="The table" className="contents flex-col gap-3 lg:col-start-2 lg:flex">
        <div ref={result} className="relative">
          {over ? (
            <Result live={live} />
          ) : (
            <p
              role="status"
              className={clsx(
                'truncate rounded-control px-3.5 py-2 font-bold',
                mine ? 'bg-accent text-on-accent' : 'bg-sunken text-muted',
              )}
            >
              {gone ? 'You are out. The others play on.' : describeTurn(match, view)}
            </p>
          )}
          {ownClock && (
            <div className="absolute inset-y-0 right-2 flex items-center lg:hidden">
              <Clock endsAt={ownClock} />
            </div>
          )}
        </div>
        <div className={clsx(seatsBelow && 'order-1')}>
          <Seats match={match} view={view} />
        </div>
      </aside>
      <div className="mx-auto w-full max-w-[clamp(22rem,100dvh-12rem,42rem)] lg:row-span-2 lg:row-start-1">
        <Board match={match} view={view} events={step?.events ?? []} playing={gone ? undefined : { moves, send }} />
      </div>
      <div className="order-2 flex flex-col gap-3">
        <LatestMoves live={live} />
        {!over && !gone && <ResignButton seats={view.size} resign={() => live.act({ type: 'resign' })} />}
      </div>
    </div>
  );
}

/** A round's worth, as bots move faster than can be followed. */
function LatestMoves({ live }: Pick<Props, 'live'>): ReactNode {
  const { match } = live;
  const [steps, setSteps] = useState<readonly Step<Table>[]>([]);
  useSteps(live, (step) => {
    if (step.events.some(isMove)) setSteps((earlier) => [step, ...earlier].slice(0, match.view.size + 1));
  });
  return (
    <div role="log" aria-label="Latest moves" className="flex flex-col gap-1.5 text-sm text-muted empty:hidden">
      {steps.map((step) => {
        const seat = step.events.find(isMove)?.seat ?? 0;
        return (
          <p key={step.seq} className="border-l-3 pl-2 wrap-anywhere" style={{ borderColor: SEAT_COLORS[seat] }}>
            <bdi className="font-medium text-ink">{seat === match.view.seat ? 'You' : nameAt(match, seat)}</bdi>:{' '}
            {inOneLine(describeStep(step, match))}
          </p>
        );
      })}
    </div>
  );
}
