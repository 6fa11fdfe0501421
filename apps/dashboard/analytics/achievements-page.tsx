'use client';
import type { ReactNode } from 'react';
import { getAchievementAnalytics } from '#protocol/profiles';
import { Answered, NoPlay } from '@/reports/answered';
import { Distribution } from '@/reports/charts/distribution';
import { CsvButton } from '@/reports/csv-button';
import { Figures } from '@/reports/measured';
import { useLive, useScope } from '@/reports/scope';
import { Lead } from '@/ui/page';

export function AchievementsPage(): ReactNode {
  const { game, filter } = useScope();
  const request = { query: { population: filter.population } };
  return (
    <Answered query={useLive(getAchievementAnalytics, request)}>
      {({ sections }) => {
        const section = sections.find(({ key }) => key === game);
        if (!section?.charts.some(({ n }) => n > 0)) return <NoPlay />;
        return (
          <>
            <Lead
              title="Who earns what"
              actions={<CsvButton name="achievements" route={getAchievementAnalytics} request={request} />}
            >
              One that nearly everyone earns welcomes players in; one that nobody earns may be out of reach.
            </Lead>
            <Figures figures={section.figures} />
            {section.charts.map((chart) => (
              <Distribution key={chart.key} chart={chart} filter={{}} />
            ))}
          </>
        );
      }}
    </Answered>
  );
}
