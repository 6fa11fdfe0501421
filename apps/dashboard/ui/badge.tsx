import clsx from 'clsx';
import { Info, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export const TONES = {
  neutral: 'bg-sunken text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
  info: 'bg-info-soft text-info',
};
export type Tone = keyof typeof TONES;

interface Toned {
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

/** A remark within a page. A `bad` one is announced as an alert. */
export function Notice({ tone = 'info', icon: Icon = Info, className, children }: Toned): ReactNode {
  return (
    <div
      role={tone === 'bad' ? 'alert' : undefined}
      className={clsx('flex gap-2.5 rounded-control px-3.5 py-2.5 text-sm', TONES[tone], className)}
    >
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="min-w-0 flex-1 wrap-anywhere text-ink">{children}</div>
    </div>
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

export function Progress({ label, value, max }: { label: string; value: number; max: number }): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
      className="h-1.5 overflow-hidden rounded-full bg-line"
    >
      <div
        className="h-full rounded-full bg-accent transition-[width]"
        style={{ width: `${Math.min(100, (100 * value) / (max || 1))}%` }}
      />
    </div>
  );
}
