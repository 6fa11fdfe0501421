import clsx from 'clsx';
import { Check, Info, TriangleAlert, X, type LucideIcon } from 'lucide-react';
import { useSyncExternalStore, type ReactNode } from 'react';
import { TONES, type Tone } from './badge';
import { IconButton } from './button';
import { messageOf } from './format';

interface ToastOptions {
  tone?: Tone;
  icon?: LucideIcon;
  detail?: ReactNode;
}
type Toast = ToastOptions & { title: string };

const MOST_SHOWN = 3;
const SHOWN_FOR_MS = 6000;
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
  setTimeout(() => dismiss(added), SHOWN_FOR_MS);
}

toast.error = (error: unknown): void => toast(messageOf(error), { tone: 'bad' });

export function Toasts(): ReactNode {
  const toasts = useSyncExternalStore(subscribe, read, read);
  return (
    <section
      aria-label="Notifications"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 top-2 z-50 flex flex-col items-end gap-2 md:inset-x-5 md:top-auto md:bottom-5"
    >
      {toasts.map((item) => {
        const { title, detail, tone = 'info', icon: Icon = ICONS[tone] ?? Info } = item;
        return (
          <div
            key={title}
            className="flex w-full animate-rise items-center gap-3 rounded-card border bg-surface p-2.5 text-sm shadow-float sm:w-96"
          >
            <span className={clsx('grid size-9 shrink-0 place-items-center rounded-control', TONES[tone])}>
              <Icon className="size-5" />
            </span>
            <div className="min-w-0 flex-1 wrap-anywhere">
              <p className="font-medium">{title}</p>
              {detail && <p className="text-muted">{detail}</p>}
            </div>
            <IconButton
              icon={X}
              label="Dismiss"
              size="sm"
              className="pointer-events-auto"
              onClick={() => dismiss(item)}
            />
          </div>
        );
      })}
    </section>
  );
}
