import clsx from 'clsx';
import { Bomb, Crown, Sparkles, Timer, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { MINES, MINES_TO_WIN, SIDES, type Side } from '#engines/mineseeker/board';
import { minesLeft, type View } from '#engines/mineseeker/view';
import { useServerNow } from '@/data/connection';
import type { BoardProps } from '@/game-ui/contract';
import { formatDuration, formatNumber, plural } from '@/ui/format';
import { PlayerName } from '@/ui/player-name';
import { BonusStatistics } from './bonus-dialog';
import { playerAt, SIDE_INKS, SIDE_NAMES } from './sides';

interface Props extends Omit<BoardProps<'mineseeker'>, 'events'> {
  you?: Side | null;
  /** The player who is not connected. */
  away?: Side | null;
}

const LOOKS = {
  red: { active: 'border-red bg-red-soft', fill: 'bg-red' },
  blue: { active: 'border-blue bg-blue-soft', fill: 'bg-blue' },
};

export function Scoreboard(props: Props): ReactNode {
  const { match, view } = props;
  return (
    <section aria-label="Score" className="@container">
      <div className="grid grid-cols-2 gap-2">
        {SIDES.map((side) => (
          <Seat key={side} side={side} {...props} />
        ))}
      </div>
      <div className="mt-1 flex items-center gap-2 text-sm @sm:gap-3">
        <span className="font-semibold whitespace-nowrap tabular-nums">{plural(minesLeft(view), 'mine')} left</span>
        <Race view={view} />
        <BonusStatistics match={match} view={view} />
      </div>
    </section>
  );
}

function Seat({ side, match, view, replay, you, away }: Props & { side: Side }): ReactNode {
  const seat = view.seats[side];
  const player = seat.playerId === null ? undefined : playerAt(match, side);
  const moving = view.turn === side;
  const ink = SIDE_INKS[side];
  return (
    <div
      role="group"
      aria-label={SIDE_NAMES[side]}
      className={clsx(
        'flex min-w-0 items-center gap-2 rounded-xl border-2 px-2.5 py-1.5 transition-colors @md:gap-3 @md:px-3',
        moving || view.winner === side ? LOOKS[side].active : 'bg-surface',
        side === 'blue' && 'flex-row-reverse text-right',
      )}
    >
      <div className="min-w-0 flex-1">
        <p
          className={clsx(
            'flex items-center gap-1 text-xs font-semibold whitespace-nowrap',
            ink,
            side === 'blue' && 'justify-end',
          )}
        >
          {view.winner === side && <Crown role="img" aria-label="Winner" className="size-3.5 shrink-0" />}
          {you === side ? 'You' : SIDE_NAMES[side]}
          {moving && (view.turnEndsAt && !replay ? <TurnClock endsAt={view.turnEndsAt} view={view} /> : ' · to move')}
        </p>
        <p className="truncate text-sm font-semibold">{player ? <PlayerName player={player} link /> : 'Empty seat'}</p>
        <p
          className={clsx(
            'flex items-center gap-1.5 text-xs whitespace-nowrap text-muted',
            side === 'blue' && 'justify-end',
          )}
        >
          {away === side && <WifiOff role="img" aria-label="Not connected" className="size-3.5 shrink-0 text-warn" />}
          <Sparkles className="size-3 shrink-0 -mr-1 @xs:hidden" />
          <span className="tabular-nums">
            {formatNumber(seat.bonusPoints)} <span className="@max-xs:sr-only">bonus</span>
          </span>
          {seat.bombs > 0 && <Bomb role="img" aria-label="Has the bomb" className="size-3.5 shrink-0" />}
        </p>
      </div>
      <p className={clsx('text-3xl font-extrabold tabular-nums @md:text-4xl', ink)}>
        <span key={seat.mines} data-score={side} className="inline-block animate-rise">
          {seat.mines}
        </span>
        <span className="sr-only"> mines</span>
      </p>
    </div>
  );
}

const HURRY_SECONDS = 10;

function TurnClock({ endsAt, view }: { endsAt: string; view: View }): ReactNode {
  const untilEnd = Math.ceil((Date.parse(endsAt) - useServerNow(250)) / 1000);
  const seconds = Math.max(0, Math.min(untilEnd, view.turnSeconds ?? untilEnd));
  return (
    <span
      role="timer"
      aria-label="Time for this move"
      className={clsx(
        'flex items-center gap-0.5 rounded px-1 tabular-nums',
        seconds <= HURRY_SECONDS && 'bg-bad text-surface',
      )}
    >
      <Timer className="size-3.5" />
      {seconds < 100 ? `${seconds} s` : formatDuration(seconds * 1000)}
    </span>
  );
}

/** Each side grows towards the middle, which is the winning mine. */
function Race({ view }: { view: View }): ReactNode {
  return (
    <div
      title={`The first to ${MINES_TO_WIN} wins`}
      className="relative flex h-2 flex-1 justify-between overflow-hidden rounded-full bg-line"
    >
      {SIDES.map((side) => (
        <div
          key={side}
          className={clsx('transition-[width]', LOOKS[side].fill)}
          style={{ width: `${(100 * view.seats[side].mines) / MINES}%` }}
        />
      ))}
      <div className="absolute inset-y-0 left-1/2 w-0.5 -translate-x-1/2 bg-ink" />
    </div>
  );
}
