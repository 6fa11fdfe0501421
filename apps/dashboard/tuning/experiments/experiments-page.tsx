'use client';
import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { getExperiment, listExperiments, type Experiment } from '#protocol/experiments';
import { usePages } from '@/data/api';
import { ExperimentLink, useExperimentHref } from '@/reports/experiments';
import { hasPage, pageHref } from '@/reports/pages';
import { REFRESH_MS, useLive, useScope } from '@/reports/scope';
import { ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { formatList, formatNumber } from '@/ui/format';
import { Lead } from '@/ui/page';
import { EmptyState, Paged } from '@/ui/states';
import { Course, StatusBadge } from './status';
import { countOf, verdictWords } from './words';

/** Each verdict is a reading of all of an experiment's players, so the list gives only the newest few. */
const VERDICTS_SHOWN = 3;

function Standing({ id }: Experiment): ReactNode {
  const { game, filter } = useScope();
  const { data, isPlaceholderData } = useLive(getExperiment, {
    params: { game, id },
    query: { population: filter.population },
  });
  return (
    <p className="mt-1 min-h-5 wrap-anywhere">
      {data && !isPlaceholderData && (
        <>
          <b className="font-semibold">{verdictWords(data).title}</b>{' '}
          <span className="text-muted">
            · {countOf(data.counted, data.unit)} counted, {formatNumber(data.plannedPlayers)} planned
          </span>
        </>
      )}
    </p>
  );
}

function Entry({ experiment, recent }: { experiment: Experiment; recent: boolean }): ReactNode {
  const { id, metricLabel, arms } = experiment;
  return (
    <Card
      title={
        <>
          <ExperimentLink {...experiment} /> <StatusBadge {...experiment} />
        </>
      }
      description={<Course {...experiment} />}
      actions={
        <ButtonLink size="sm" href={useExperimentHref()(id)}>
          Results
        </ButtonLink>
      }
    >
      <div className="text-sm">
        <p className="wrap-anywhere">
          {metricLabel}, in {formatList(arms.map(({ name }) => `“${name}”`))}
        </p>
        {recent && <Standing {...experiment} />}
      </div>
    </Card>
  );
}

export function ExperimentsPage(): ReactNode {
  const { game, chosen, description } = useScope();
  const list = usePages(listExperiments, { params: { game } }, { refetchInterval: REFRESH_MS });
  const start = (['pars', 'thresholds'] as const).find((page) => hasPage(description, page)) ?? 'rules';
  const how = (
    <>
      To start one, preview a change{description.has.difficulty && ' or upload a level'}, and choose{' '}
      <b className="font-semibold">Test it first</b>.
    </>
  );
  const empty = (
    <Card>
      <EmptyState
        icon={FlaskConical}
        title="No experiments yet"
        action={
          <ButtonLink variant="primary" href={pageHref(game, start, chosen)}>
            Tune the {start}
          </ButtonLink>
        }
      >
        {how}
      </EmptyState>
    </Card>
  );
  return (
    <>
      <Lead title="Did the change work?">
        An experiment plays a change beside today’s game, in groups drawn at random, called arms.{' '}
        {Boolean(list.data?.pages[0]?.items.length) && how}
      </Lead>
      <Paged list={list} empty={empty}>
        {(experiments) => (
          <ol aria-label="Experiments" className="flex flex-col gap-4">
            {experiments.map((experiment, index) => (
              <li key={experiment.id}>
                <Entry experiment={experiment} recent={index < VERDICTS_SHOWN} />
              </li>
            ))}
          </ol>
        )}
      </Paged>
    </>
  );
}
