import { useRouter } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { opponentOf, type Side } from '#engines/mineseeker/board';
import { strengthOf } from '#engines/mineseeker/bot-roster';
import { sideOf } from '#engines/mineseeker/view';
import { getPresence } from '#protocol/accounts';
import { getServer } from '#protocol/server';
import { matchHref } from '@/browser/links';
import { useInSight } from '@/browser/motion';
import { playSound } from '@/browser/sound';
import { refresh, useApi } from '@/data/api';
import { useSteps, type LiveMatch } from '@/data/live-match';
import { useQueue } from '@/data/quick-match';
import { Board } from './board';
import { useHand } from './controls';
import { MoveFeed } from './move-feed';
import { Result } from './result';
import { Scoreboard } from './scoreboard';
import { soundOf } from './sounds';
import { TurnPanel } from './turn-panel';
import { Waiting } from './waiting';

type Live = LiveMatch<'mineseeker'>;

const PRESENCE_REFRESH_MS = 3000;

/** As wide as lets the whole board be seen with the scores above it. */
const STAGE = 'w-full max-w-[clamp(22rem,100dvh-14.5rem,46rem)]';
/** Where the controls are below the board, it leaves room for them too. */
const ABOVE_CONTROLS = 'max-lg:mx-auto max-lg:w-full max-lg:max-w-[max(17rem,100dvh-21rem)]';

export function Play({ live }: { live: Live }): ReactNode {
  const router = useRouter();
  const { view } = live.match;
  const side = sideOf(view, live.playerId);
  useQueue(live, !view.first && view.mode === 'quick' && view.seats.red.playerId === live.playerId);
  useSteps(live, ({ events }) => {
    playSound(events.flatMap((event) => soundOf(event, view, side)));
    for (const event of events) {
      if (event.type === 'RematchStarted') router.push(matchHref(event.rematchId));
      if (event.type === 'DeadlineExtended') void refresh(getServer);
    }
  });

  return (
    <>
      <h1 className="sr-only">Mine-Seeker</h1>
      {view.first && side ? (
        <Seated live={live} side={side} />
      ) : (
        <div className={`${STAGE} mx-auto grid grid-cols-1 items-center *:col-start-1 *:row-start-1`}>
          <div aria-hidden className="opacity-35">
            <Board view={view} events={[]} thumbnail />
          </div>
          <section className="card relative mx-auto flex w-11/12 max-w-sm flex-col gap-3 p-4 text-center sm:p-6 shadow-float">
            <Waiting live={live} />
          </section>
        </div>
      )}
    </>
  );
}

/** Null until it is known, and for a bot. */
function useOpponentConnected({ match }: Live, side: Side): boolean | null {
  const { playerId } = match.view.seats[opponentOf(side)];
  const enabled = match.status === 'playing' && !strengthOf(playerId);
  const { data } = useApi(getPresence, { params: { id: match.id } }, { enabled, refetchInterval: PRESENCE_REFRESH_MS });
  return enabled && data && playerId ? data.connected.includes(playerId) : null;
}

/** For a player who waits in another tab. */
function useTurnInTitle(myTurn: boolean): void {
  useEffect(() => {
    if (!myTurn) return;
    const prefix = 'Your turn · ';
    document.title = prefix + document.title;
    return () => {
      document.title = document.title.replace(prefix, '');
    };
  }, [myTurn]);
}

function Seated({ live, side }: { live: Live; side: Side }): ReactNode {
  const { match, step } = live;
  const { view } = match;
  const hand = useHand(live, side);
  const opponentConnected = useOpponentConnected(live, side);
  const playing = match.status === 'playing';
  const panel = useInSight<HTMLDivElement>(Number(!playing));
  useTurnInTitle(view.turn === side);

  return (
    <div className="flex flex-col items-center gap-2 lg:flex-row lg:items-start lg:justify-center lg:gap-6">
      <div className={`${STAGE} flex min-w-0 flex-col gap-1`}>
        <Scoreboard match={match} view={view} you={side} away={opponentConnected === false ? opponentOf(side) : null} />
        <div className="max-sm:-mx-3">
          <div className={ABOVE_CONTROLS}>
            <Board
              view={view}
              events={step?.events ?? []}
              controls={playing ? hand.controls : undefined}
              aim={hand.aim}
            />
          </div>
        </div>
      </div>
      <div className={`${STAGE} flex shrink-0 flex-col gap-4 lg:w-88`}>
        <div ref={panel}>
          {playing ? (
            <TurnPanel live={live} side={side} hand={hand} opponentConnected={opponentConnected} />
          ) : (
            <Result live={live} side={side} />
          )}
        </div>
        <MoveFeed live={live} />
      </div>
    </div>
  );
}
