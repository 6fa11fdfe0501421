import { CalendarClock, FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RulesVersion } from '#protocol/catalog';
import { ExperimentLink } from '@/reports/experiments';
import { useScope } from '@/reports/scope';
import { formatList } from '@/ui/format';
import { Course, StatusBadge } from '../experiments/status';

/** Where a version came from, when nobody published it by hand. */
export function Origin({ shipped, scheduled }: RulesVersion): ReactNode {
  const { experiments } = useScope();
  if (!shipped && !scheduled) return null;
  const Icon = shipped ? FlaskConical : CalendarClock;
  const name = experiments.find(({ id }) => id === shipped?.experiment)?.name ?? 'an earlier experiment';
  return (
    <p className="flex gap-2 text-sm wrap-anywhere">
      <Icon className="mt-0.5 size-4 shrink-0 text-muted" />
      {shipped ? (
        <span>
          Shipped “<bdi>{shipped.name}</bdi>” from the experiment <ExperimentLink id={shipped.experiment} name={name} />
        </span>
      ) : scheduled?.edge === 'start' ? (
        'Published at the start of a schedule'
      ) : (
        'Put back at the end of a schedule'
      )}
    </p>
  );
}

/** The experiments that began under a version of the rules. */
export function ExperimentsOn({ version }: { version: number }): ReactNode {
  const begun = useScope().experiments.filter(({ baseVersion }) => baseVersion === version);
  if (begun.length === 0) return null;
  return (
    <ol aria-label={`Experiments on version ${version}`} className="divide-y rounded-control border text-sm">
      {begun.map((experiment) => (
        <li key={experiment.id} className="flex flex-wrap items-start gap-x-3 gap-y-2 px-3 py-2.5">
          <div className="min-w-0 flex-1 basis-44">
            <b className="font-semibold">Experiment</b> · <ExperimentLink {...experiment} />
            <p className="text-muted">
              <Course {...experiment} /> · its arms are versions{' '}
              {formatList(experiment.arms.map(({ rulesVersion }) => String(rulesVersion)))}
            </p>
          </div>
          <StatusBadge {...experiment} />
        </li>
      ))}
    </ol>
  );
}
