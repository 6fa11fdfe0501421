import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { reportBoardError, type DevError } from '#protocol/dev';
import { visitor } from '@/data/client';

export function ErrorCard({ error: { title, message, place, excerpt } }: { error: DevError }): ReactNode {
  return (
    <div role="alert" className="overflow-hidden rounded-card border border-bad/50 bg-surface">
      <div className="flex gap-2.5 bg-bad-soft px-4 py-3 text-sm">
        <TriangleAlert className="mt-0.5 size-4 shrink-0 text-bad" />
        <div className="min-w-0 wrap-anywhere">
          <p className="flex flex-wrap gap-x-3 font-semibold">
            <span className="text-bad">{title}</span> {place && <code>{place}</code>}
          </p>
          <p className="mt-0.5 whitespace-pre-wrap">{message}</p>
        </div>
      </div>
      {excerpt.length > 0 && (
        <div className="py-2 font-mono text-xs/5">
          {excerpt.map(({ line, text, atFault }) => (
            <div key={line} className={clsx('flex gap-3 px-4', atFault ? 'bg-sunken font-bold' : 'text-muted')}>
              <span className="w-10 shrink-0 text-right select-none">
                {atFault && '› '}
                {line}
              </span>
              <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">{text}</span>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

const LONGEST_REPORTED = 4000;

/** The server has the source map. It answers by listing the error with the others. */
export function reportError(script: string, error: unknown): void {
  const { message = String(error), stack = '' } = Object(error) as Partial<Error>;
  const cut = (text: unknown): string => String(text).slice(0, LONGEST_REPORTED);
  // While the server is away, the browser's console still has it.
  visitor.call(reportBoardError, { body: { script, message: cut(message), stack: cut(stack) } }).catch(() => undefined);
}

/** Reports what a board throws in its own listeners, timers and promises. */
export function useUncaughtErrors(script: string | undefined): void {
  useEffect(() => {
    if (script === undefined) return;
    const hear = (error: unknown): void => {
      if (error instanceof Error && error.stack?.includes(script)) reportError(script, error);
    };
    const listening = new AbortController();
    addEventListener('error', ({ error }) => hear(error), { signal: listening.signal });
    addEventListener('unhandledrejection', ({ reason }) => hear(reason), { signal: listening.signal });
    return () => listening.abort();
  }, [script]);
}
