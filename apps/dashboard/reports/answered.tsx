import type { UseQueryResult } from '@tanstack/react-query';
import clsx from 'clsx';
import { LoaderCircle, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Basis } from '#protocol/figures';
import { ButtonLink } from '@/ui/button';
import { formatTime, messageOf } from '@/ui/format';
import { EmptyState, Loaded, Notice } from '@/ui/states';
import { PLAY_NAMES } from './format';
import { Missing } from './missing';
import { pageHref } from './pages';
import { useChosenFilter, useScope } from './scope';
import { SimulateButton } from './simulate';

interface AnsweredProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Fades the figures of an earlier filter or value until those that were asked for arrive. */
export function Outdated({ when, children }: { when: boolean; children: ReactNode }): ReactNode {
  return (
    <div aria-busy={when} className={clsx('contents *:transition-opacity', when && '*:opacity-35 *:delay-100')}>
      {children}
    </div>
  );
}

/** `Loaded`, for a query that keeps its last answer while another is on its way. */
export function Current<Data>({ query, label, children }: AnsweredProps<Data> & { label?: string }): ReactNode {
  return (
    <Loaded query={query} label={label}>
      {(data) => <Outdated when={query.isPlaceholderData}>{children(data)}</Outdated>}
    </Loaded>
  );
}

/** A page's main answer, with a line on how current it is. */
export function Answered<Data extends Omit<Basis, 'population'>>({ query, children }: AnsweredProps<Data>): ReactNode {
  const { from, to } = useChosenFilter();
  return (
    <div className="relative flex flex-col gap-5">
      <Current query={query}>
        {(data) => (
          <>
            {query.error && <Notice tone="warn">These figures have stopped updating: {messageOf(query.error)}</Notice>}
            {data.behind && (
              <Notice tone="warn">The newest play is still being counted, so these figures will move.</Notice>
            )}
            {(from ?? to) && data.missingFields?.includes('time') && <Missing field="time">A filter by date</Missing>}
            {children(data)}
            <p className="text-xs text-muted">
              Counts play up to <time dateTime={data.asOf}>{formatTime(data.asOf)}</time>, and updates by itself.
              Ranges, bands and whiskers are 95% intervals.
            </p>
          </>
        )}
      </Current>
      {query.isPlaceholderData && (
        <p
          role="status"
          className="absolute inset-x-0 top-6 mx-auto flex w-fit animate-rise items-center gap-2 rounded-control border bg-surface px-3.5 py-2 text-sm font-medium shadow-float [animation-delay:100ms]"
        >
          <LoaderCircle aria-hidden className="size-4 shrink-0 animate-spin" />
          Updating. These figures are from your last choice.
        </p>
      )}
    </div>
  );
}

export function IngestLink({ game }: { game: string }): ReactNode {
  return (
    <ButtonLink href={pageHref(game, 'ingest')} variant="primary" icon={Upload}>
      Ingest a file
    </ButtonLink>
  );
}

export function NoPlay({ level }: { level?: string }): ReactNode {
  const { game, filter, description } = useScope();
  if (description.reported) {
    const period = filter.from ?? filter.to;
    return (
      <div className="card">
        <EmptyState
          title={period ? 'No attempts in this period' : 'No attempts yet'}
          action={<IngestLink game={game} />}
        >
          {period
            ? 'Widen the period, or bring in more play.'
            : 'Bring in a file of the attempts that your players made.'}
        </EmptyState>
      </div>
    );
  }
  return (
    <div className="card">
      <EmptyState title={`No ${PLAY_NAMES[filter.population]} to show`} action={<SimulateButton level={level} />}>
        Widen the filters, choose another population, or{' '}
        {description.has.simulation ? 'let simulated players have a go' : 'play a few matches'}.
      </EmptyState>
    </div>
  );
}
