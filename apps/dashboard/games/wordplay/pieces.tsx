import clsx from 'clsx';
import { Crosshair, Lightbulb, Rocket, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { WordPlayEvent } from '#engines/wordplay/events';
import { STARS_PER_BOARD, STARS_PER_SLOT, type Hint, type Trigger } from '#engines/wordplay/rules';
import type { View } from '#engines/wordplay/view';
import { formatDate, formatNumber } from '@/ui/format';
import styles from './wordplay.module.css';

export const HINT_LOOKS: Readonly<Record<Hint, { name: string; Icon: LucideIcon }>> = {
  hint: { name: 'Hint', Icon: Lightbulb },
  target: { name: 'Target', Icon: Crosshair },
  rocket: { name: 'Rocket', Icon: Rocket },
};

export const EARNED_BY: Readonly<Record<Trigger, string>> = {
  pack: 'finishing a pack',
  speed: 'solving levels fast',
  streak: 'coming day after day',
  daily: 'finishing the daily puzzle',
};

export function droppedText({ trigger, reason }: Omit<WordPlayEvent<'TriggerDropped'>, 'type'>): string {
  const why = reason === 'no-level' ? 'there was no solved level to put the stars on' : 'one was waiting already';
  return `No bonus puzzle for ${EARNED_BY[trigger]}: ${why}`;
}

export function titleOf({ mode, level }: View): string {
  return { regular: `Level ${level}`, daily: 'Daily Puzzle', bonus: 'Bonus Puzzle' }[mode];
}

export function subtitleOf({ mode, level, group, pack, date }: View): string {
  // Noon without a zone is on the same date wherever the browser is.
  return { regular: `${group} · ${pack}`, daily: formatDate(`${date}T12:00`), bonus: `Level ${level}` }[mode];
}

export function starsIn({ stars }: View, wanted: View['stars'][number]['state']): number {
  return stars.filter(({ state }) => state === wanted).length;
}

export function Coin({ className = 'size-4' }: { className?: string }): ReactNode {
  return <span aria-hidden className={clsx(styles.coin, className)} />;
}

export function Star({ empty, className = 'size-4' }: { empty?: boolean; className?: string }): ReactNode {
  return <span aria-hidden data-empty={empty || undefined} className={clsx(styles.star, className)} />;
}

/** The coin purse, as it looks over a scene. Flying coins land on it. */
export function Wallet({ coins }: { coins: number | undefined }): ReactNode {
  return (
    <p className="flex h-9 shrink-0 items-center gap-1.5 rounded-full bg-black/35 pr-3 pl-1.5 font-bold tabular-nums narrow:gap-1 narrow:pr-2 narrow:text-sm">
      <span data-wallet className="flex">
        <Coin className="size-6 narrow:size-5" />
      </span>
      {coins === undefined ? '…' : formatNumber(coins)}
      <span className="sr-only"> coins</span>
    </p>
  );
}

interface SlotsProps {
  stars: number;
  /** Lags behind `stars` until the slot has chimed. */
  filled?: number;
  large?: boolean;
}

/** Each slot gathers three small stars, then turns into a big one. */
export function Slots({ stars, filled = Math.floor(stars / STARS_PER_SLOT), large }: SlotsProps): ReactNode {
  const label = `${stars} of ${STARS_PER_BOARD} stars, ${filled} of 3 slots filled`;
  return (
    <div role="img" aria-label={label} className={clsx('flex justify-center', large ? 'gap-3' : 'gap-1.5')}>
      {[0, 1, 2].map((slot) => (
        <span
          key={slot}
          data-slot={slot}
          className={clsx(
            'flex flex-wrap content-center items-center justify-center rounded-full bg-[#1c1440] text-white ring-2',
            large ? 'size-18 sm:size-20' : 'size-7.5 narrow:size-6.5 sm:size-11',
            slot < filled ? 'ring-marker' : 'ring-white/25',
          )}
        >
          {slot < filled ? (
            <Star className={clsx('size-[76%]', styles.pop)} />
          ) : (
            [0, 1, 2].map((pip) => (
              <Star
                key={pip}
                empty={slot * STARS_PER_SLOT + pip >= stars}
                className={clsx('size-[36%]', pip === 0 && 'mx-[30%] -mt-[10%]')}
              />
            ))
          )}
        </span>
      ))}
    </div>
  );
}

type SceneButtonProps = { icon: LucideIcon; label: string } & ComponentProps<'button'>;

/** A round button that reads on any scene. */
export function SceneButton({ icon: Icon, label, className, children, ...rest }: SceneButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(
        'relative grid size-10 shrink-0 place-items-center rounded-full bg-black/35 transition hover:bg-black/55 active:scale-95',
        'aria-pressed:bg-marker aria-pressed:text-black',
        className,
      )}
      {...rest}
    >
      <Icon className="size-5" />
      {children}
    </button>
  );
}
