import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNow } from '@/browser/timers';
import { formatAgo, formatTime } from './format';

export const TONES = {
  neutral: 'bg-sunken text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
  info: 'bg-info-soft text-info',
};
export type Tone = keyof typeof TONES;

export interface Toned {
  tone?: Tone;
  icon?: LucideIcon;
  className?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, className, children }: Toned): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex items-center gap-1 rounded-full px-2 py-0.5 text-xs font-semibold whitespace-nowrap',
        TONES[tone],
        className,
      )}
    >
      {Icon && <Icon className="size-3" />}
      {children}
    </span>
  );
}

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="inline-block min-w-5 rounded border border-b-2 border-line-strong bg-surface px-1 text-center font-sans text-xs text-muted">
      {children}
    </kbd>
  );
}

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="rounded bg-sunken px-1 py-0.5 text-[0.9em] text-ink">{children}</code>;
}

export function Ago({ time }: { time: string }): ReactNode {
  return (
    <time dateTime={time} title={formatTime(time)} className="whitespace-nowrap">
      {formatAgo(time, useNow(30_000))}
    </time>
  );
}
