import clsx from 'clsx';
import { Bot, Crown, Play, Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SeatView } from '#game/kit/table/shapes';
import { useServerNow } from '@/data/connection';
import type { BoardProps } from '@/game-ui/contract';
import { formatDuration, formatNumber, formatPlacing, plural } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { SEAT_COLORS } from '../steps';
import type { Table } from '../types';
import { DEPARTURE_NAMES, nameAt } from './words';

const LOW_MS = 10_000;

export function Clock({ endsAt }: { endsAt: string }): ReactNode {
  const left = Math.max(0, Date.parse(endsAt) - useServerNow(500));
  return (
    <Badge tone={left < LOW_MS ? 'bad' : 'neutral'} icon={Timer} className="tabular-nums">
      <span role="timer">{formatDuration(left)}</span>
    </Badge>
  );
}

interface SeatProps {
  seat: SeatView;
  index: number;
  name: string;
  own: boolean;
  toMove: boolean;
  timed: boolean;
  /** Null until there is a result. */
  placing: string | null;
}

function Seat({ seat, index, name, own, toMove, timed, placing }: SeatProps): ReactNode {
  const { bot, team, gone, turnEndsAt, points, score } = seat;
  const facts = [
    own && 'You',
    team !== null && `Team ${team + 1}`,
    gone && DEPARTURE_NAMES[gone],
    score !== null && `Score ${formatNumber(score)}`,
    points > 0 && plural(points, 'bonus point'),
  ].filter(Boolean);
  return (
    <li
      aria-current={toMove}
      className={clsx(
        'card flex min-h-13 items-center gap-2 rounded-control px-2.5 py-1.5 text-sm',
        toMove && 'border-accent ring-1 ring-accent',
      )}
    >
      <span
        className="grid size-7 shrink-0 place-items-center rounded-full text-xs font-bold text-surface"
        style={{ background: SEAT_COLORS[index] }}
      >
        {toMove ? (
          <Play role="img" aria-label="To move" className="size-3.5 fill-current" />
        ) : bot ? (
          <Bot role="img" aria-label="Bot" className="size-4" />
        ) : (
          index + 1
        )}
      </span>
      <div className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-2">
        <div className="max-w-full min-w-0">
          <p className={clsx('truncate font-semibold', gone && 'line-through')}>
            <bdi>{name}</bdi>
          </p>
          <p className="text-xs text-muted">{facts.join(' · ')}</p>
        </div>
        {timed && turnEndsAt && <Clock endsAt={turnEndsAt} />}
        {placing && (
          <Badge tone={seat.placing === 1 ? 'warn' : 'neutral'} icon={seat.placing === 1 ? Crown : undefined}>
            {placing}
          </Badge>
        )}
      </div>
    </li>
  );
}

/** Who sits where and whose turn it is; at the end, who came where. */
export function Seats({ match, view, replay }: Pick<BoardProps<Table>, 'match' | 'view' | 'replay'>): ReactNode {
  const { seats, size, turn, outcome } = view;
  const placings = seats.map(({ placing }) => placing);
  const order = seats
    .map((seat, index) => ({ seat, index }))
    .sort((a, b) => (a.seat.placing ?? 0) - (b.seat.placing ?? 0));
  return (
    <ol
      aria-label="Seats"
      className="grid grid-cols-[repeat(auto-fit,minmax(min(9.75rem,45%),1fr))] gap-2 lg:in-[aside]:grid-cols-1"
    >
      {order.map(({ seat, index }) => (
        <Seat
          key={index}
          seat={seat}
          index={index}
          name={match.players.find(({ id }) => id === seat.playerId)?.name ?? nameAt({ players: [] }, index)}
          own={index === view.seat}
          toMove={turn.includes(index)}
          timed={!replay}
          placing={seat.placing === null ? null : formatPlacing(seat.placing, placings)}
        />
      ))}
      {Array.from({ length: outcome ? 0 : size - seats.length }, (_, empty) => (
        <li
          key={`empty ${empty}`}
          className="grid min-h-13 place-items-center rounded-control border border-dashed border-line-strong text-sm text-muted"
        >
          Empty seat
        </li>
      ))}
    </ol>
  );
}
