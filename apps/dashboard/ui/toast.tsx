import clsx from 'clsx';
import { Check, Info, TriangleAlert, X, type LucideIcon } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { useEffect, useSyncExternalStore, type ReactNode } from 'react';
import { IconButton } from './button';
import { messageOf } from './format';
import { TONES, type Tone } from './inline';

interface ToastOptions {
  tone?: Tone;
  icon?: LucideIcon;
  detail?: ReactNode;
}
type Toast = ToastOptions & { title: string };

const MOST_SHOWN = 3;
const SHOWN_FOR_MS = 6000;
const PAGES_WITH_A_BOARD = /^\/(match|replay)\//;
const ICONS: Partial<Record<Tone, LucideIcon>> = { good: Check, bad: TriangleAlert, warn: TriangleAlert };

let shown: readonly Toast[] = [];
const listeners = new Set<() => void>();
const read = (): readonly Toast[] => shown;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function show(toasts: readonly Toast[]): void {
  shown = toasts;
  listeners.forEach((listener) => listener());
}

const dismiss = (gone: Toast): void => show(shown.filter((other) => other !== gone));

/** Says something in passing. A repeat takes the place of the one before. */
export function toast(title: string, options: ToastOptions = {}): void {
  const added = { title, ...options };
  show([...shown.filter((other) => other.title !== title), added].slice(-MOST_SHOWN));
}

toast.error = (error: unknown): void => toast(messageOf(error), { tone: 'bad' });

/** Where there is a board, they keep within the header, one at a time and the newest first. */
export function Toasts(): ReactNode {
  const toasts = useSyncExternalStore(subscribe, read, read);
  const inHeader = PAGES_WITH_A_BOARD.test(usePathname());
  return (
    <section
      aria-label="Notifications"
      aria-live="polite"
      className={clsx(
        'pointer-events-none fixed z-50 flex flex-col items-end gap-2',
        inHeader ? 'inset-x-1 top-0.5' : 'inset-x-3 top-2 md:inset-x-5 md:top-auto md:bottom-5',
      )}
    >
      {toasts.slice(inHeader ? -1 : 0).map((item) => (
        <ToastCard key={item.title} item={item} compact={inHeader} />
      ))}
    </section>
  );
}

function ToastCard({ item, compact }: { item: Toast; compact: boolean }): ReactNode {
  const { title, detail, tone = 'info', icon: Icon = ICONS[tone] ?? Info } = item;
  useEffect(() => {
    const timer = setTimeout(() => dismiss(item), SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, [item]);
  return (
    <div
      className={clsx(
        'flex w-full items-center rounded-card border bg-surface shadow-float sm:w-96',
        compact ? 'h-13 gap-2 px-1.5 text-xs/3.5' : 'animate-rise gap-3 p-2.5 text-sm',
      )}
    >
      <span className={clsx('grid size-9 shrink-0 place-items-center rounded-control', TONES[tone])}>
        <Icon className="size-5" />
      </span>
      <div className={clsx('min-w-0 flex-1 wrap-anywhere', compact && 'line-clamp-3')}>
        <p className="font-medium">{title}</p>
        {detail && <p className="text-muted">{detail}</p>}
      </div>
      <IconButton icon={X} label="Dismiss" size="sm" className="pointer-events-auto" onClick={() => dismiss(item)} />
    </div>
  );
}
