'use client';
import type { ReactNode } from 'react';
import { COHORT_SPANS, getRetention } from '#protocol/retention';
import { useUrlChoice } from '@/browser/url';
import { Answered, NoPlay } from '@/reports/answered';
import { CsvButton } from '@/reports/csv-button';
import { Missing } from '@/reports/missing';
import { SLOW_REFRESH_MS, useLive, useScope } from '@/reports/scope';
import { EmptyState, Notice } from '@/ui/states';
import { Activity } from './activity';
import { Cohorts } from './cohorts';
import { KeyDays, RetentionCurve } from './curve';
import { Leaving } from './leaving';

/** Filters choose matches on other pages, and players on this one. */
function FilterNote(): ReactNode {
  const { from, to, rulesVersion } = useScope().filter;
  const began = [(from ?? to) && 'in this period', rulesVersion && `under version ${rulesVersion}`].filter(Boolean);
  if (began.length === 0) return null;
  return (
    <Notice>Retention follows the players who first played {began.join(' and ')}, through all their later play.</Notice>
  );
}

export function RetentionPage(): ReactNode {
  const { game, filter, description } = useScope();
  const span = useUrlChoice('cohort', COHORT_SPANS) ?? 'week';
  const request = { params: { game }, query: { ...filter, cohort: span } };
  const ofCohorts = { ...request, query: { ...request.query, table: 'cohorts' as const } };
  const narrowed = (filter.from ?? filter.to ?? filter.rulesVersion) !== undefined;
  return (
    <Answered query={useLive(getRetention, request, SLOW_REFRESH_MS)}>
      {({ days, cohorts, marks, missingFields, behind }) => {
        if (missingFields?.includes('time')) return !narrowed && <Missing field="time">Retention</Missing>;
        if (cohorts.length === 0 && !narrowed) return !behind && <NoPlay />;
        return (
          <>
            <FilterNote />
            {cohorts.length === 0 ? (
              <div className="card">
                <EmptyState title="No new players">Nobody’s first play fits these filters. Widen them.</EmptyState>
              </div>
            ) : (
              <>
                <KeyDays days={days} />
                <RetentionCurve
                  days={days}
                  csv={<CsvButton name="retention" route={getRetention} request={request} />}
                />
                <Cohorts
                  {...{ days, cohorts, marks, span }}
                  csv={<CsvButton name="cohorts" route={getRetention} request={ofCohorts} />}
                />
              </>
            )}
            <Activity />
            {description.has.difficulty && <Leaving />}
          </>
        );
      }}
    </Answered>
  );
}
