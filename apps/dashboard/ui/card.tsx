import clsx from 'clsx';
import type { ReactNode } from 'react';

export interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** Lets a table or a list run to the card's edges. */
  flush?: boolean;
  className?: string;
  children?: ReactNode;
}

export function Card({ title, description, actions, flush, className, children }: CardProps): ReactNode {
  return (
    <section className={clsx('card', flush ? 'overflow-hidden' : 'p-4 sm:p-5', className)}>
      {title && (
        <div
          className={clsx(
            'mb-4 flex flex-wrap items-start justify-between gap-x-4 gap-y-2',
            flush && 'px-4 pt-4 sm:px-5 sm:pt-5',
          )}
        >
          <div className="min-w-0 flex-1 basis-40">
            <h2 className="text-base">{title}</h2>
            {description && <p className="mt-0.5 text-sm text-muted">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

/** One figure with its name. */
export function Stat({ label, value, hint }: { label: ReactNode; value: ReactNode; hint?: ReactNode }): ReactNode {
  return (
    <dl className="min-w-0">
      <dt className="text-sm text-muted">{label}</dt>
      <dd className="text-2xl font-semibold tracking-tight tabular-nums">{value}</dd>
      {hint && <dd className="text-xs text-muted">{hint}</dd>}
    </dl>
  );
}

/** A few figures side by side, above a board. */
export function ScoreStrip({ figures }: { figures: readonly { name: string; value: ReactNode }[] }): ReactNode {
  return (
    <dl className="card grid auto-cols-fr grid-flow-col divide-x py-2 text-center">
      {figures.map(({ name, value }) => (
        <div key={name}>
          <dt className="eyebrow">{name}</dt>
          <dd className="text-2xl font-bold tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
