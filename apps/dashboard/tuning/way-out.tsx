import Link from 'next/link';
import type { ReactNode } from 'react';
import { KibitzError } from '#protocol/client/error';
import { ActionButton } from '@/data/action-button';
import { useExperimentHref, useRunningExperiment } from '@/reports/experiments';
import { pageHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';

export function SchedulesLink(): ReactNode {
  const { game, filter } = useScope();
  return (
    <Link href={pageHref(game, 'history', { population: filter.population })} className="link">
      See the schedules in History
    </Link>
  );
}

/** Leads from a refusal to whatever stands in the way. */
export function WayOut({ error, onRebase }: { error: unknown; onRebase?: () => Promise<void> }): ReactNode {
  const { game, filter } = useScope();
  const running = useRunningExperiment();
  const hrefOf = useExperimentHref();
  switch (error instanceof KibitzError && error.code) {
    case 'stale-base-version':
      return (
        onRebase && (
          <ActionButton size="sm" action={onRebase}>
            Preview on the newest version
          </ActionButton>
        )
      );
    case 'experiment-running':
      return (
        <Link
          href={running ? hrefOf(running.id) : pageHref(game, 'experiments', { population: filter.population })}
          className="link"
        >
          Open the experiment
        </Link>
      );
    case 'schedule-pending':
    case 'schedule-overlap':
    case 'too-many-schedules':
      return <SchedulesLink />;
    default:
      return null;
  }
}
