'use client';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { KibitzError } from '#protocol/client/error';
import { getExperiment } from '#protocol/experiments';
import { useUrlText } from '@/browser/url';
import { Answered } from '@/reports/answered';
import { CsvButton } from '@/reports/csv-button';
import { pageHref } from '@/reports/pages';
import { useLive, useScope } from '@/reports/scope';
import { SimulateButton } from '@/reports/simulate';
import { ButtonLink } from '@/ui/button';
import { Lead } from '@/ui/page';
import { EmptyState } from '@/ui/states';
import { Course, StatusBadge } from '../status';
import { ArmCard } from './arm-card';
import { Context } from './context';
import { StopButton } from './decide';
import { OverTime } from './over-time';
import { VerdictCard } from './verdict';

function NoExperiment(): ReactNode {
  const { game, chosen } = useScope();
  return (
    <EmptyState
      title="This address names no experiment"
      action={<ButtonLink href={pageHref(game, 'experiments', chosen)}>See the experiments</ButtonLink>}
    />
  );
}

function Results({ id }: { id: string }): ReactNode {
  const { game, filter } = useScope();
  const request = { params: { game, id }, query: { population: filter.population } };
  const query = useLive(getExperiment, request);
  if (query.error instanceof KibitzError && query.error.code === 'experiment-not-found') return <NoExperiment />;
  return (
    <Answered query={query}>
      {(results) => {
        const charted = results.arms.filter(({ timeline }) => timeline.length > 0);
        return (
          <>
            <Lead
              title={
                <>
                  <bdi>{results.name}</bdi> <StatusBadge {...results} />
                </>
              }
              actions={
                <>
                  <CsvButton name={`experiment-${id}`} route={getExperiment} request={request} />
                  {results.status === 'running' && <SimulateButton size="sm" />}
                  <StopButton results={results} />
                </>
              }
            >
              <Course {...results} />
            </Lead>
            <VerdictCard results={results} />
            <div className={clsx('grid gap-4 md:grid-cols-2', results.arms.length % 3 === 0 && 'xl:grid-cols-3')}>
              {results.arms.map((arm) => (
                <ArmCard key={arm.name} results={results} arm={arm} />
              ))}
            </div>
            <div className={clsx('grid gap-4 empty:hidden', charted.length > 1 && 'lg:grid-cols-2')}>
              {charted.map((arm) => (
                <OverTime key={arm.name} results={results} arm={arm} />
              ))}
            </div>
            <Context {...results} />
          </>
        );
      }}
    </Answered>
  );
}

export function ResultsPage(): ReactNode {
  const id = useUrlText('id');
  return id === undefined ? <NoExperiment /> : <Results key={id} id={id} />;
}
