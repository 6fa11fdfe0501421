'use client';
import type { ReactNode } from 'react';
import { getDifficulty, type LevelDifficulty } from '#protocol/analytics';
import { setUrl, useUrlText } from '@/browser/url';
import { Answered, NoPlay } from '@/reports/answered';
import { CsvButton } from '@/reports/csv-button';
import { useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { Switch } from '@/ui/field';
import { plural } from '@/ui/format';
import { LevelPager } from '@/ui/level-pager';
import { EmptyState } from '@/ui/states';
import { DifficultyChart, DifficultyOverview, Funnel } from './charts';
import { DifficultyTable } from './table';

/** As many bars as a phone can tell apart. */
const STRETCH = 30;

type Stretch = readonly LevelDifficulty[];

function nameOf(levels: Stretch): string {
  const spikes = levels.filter(({ spike }) => spike).length;
  return `Levels ${levels[0]?.level} to ${levels.at(-1)?.level}${spikes > 0 ? ` (${plural(spikes, 'spike')})` : ''}`;
}

function Levels({ levels, csv }: { levels: Stretch; csv: ReactNode }): ReactNode {
  const around = useUrlText('around');
  const spikesOnly = useUrlText('spikes') === 'only';
  const stretches = Array.from({ length: Math.ceil(levels.length / STRETCH) }, (_, index) =>
    levels.slice(index * STRETCH, (index + 1) * STRETCH),
  );
  const index = Math.max(
    0,
    stretches.findIndex((stretch) => stretch.some(({ level }) => level === around)),
  );
  const shown = stretches[index] ?? [];
  const listed = spikesOnly ? levels.filter(({ spike }) => spike) : shown;
  return (
    <>
      {stretches.length > 1 && (
        <>
          <DifficultyOverview levels={levels} shown={shown} onPick={(at) => setUrl({ around: levels[at]?.level })} />
          <LevelPager
            label="Levels shown"
            className="sm:max-w-sm"
            pages={stretches.map(nameOf)}
            index={index}
            onChoose={(next) => setUrl({ around: stretches[next]?.[0]?.level })}
          />
        </>
      )}
      <DifficultyChart levels={shown} />
      <Funnel levels={shown} all={levels} />
      <Card
        flush
        title="Level by level"
        description="Open a level to see how it is played, and to change it."
        actions={
          <>
            <Switch
              label="All spikes only"
              checked={spikesOnly}
              onChange={(on) => setUrl({ spikes: on ? 'only' : null })}
            />
            {csv}
          </>
        }
      >
        {listed.length > 0 ? <DifficultyTable levels={listed} /> : <EmptyState title="No level is a spike" />}
      </Card>
    </>
  );
}

export function DifficultyPage(): ReactNode {
  const { game, filter } = useScope();
  const request = { params: { game }, query: filter };
  return (
    <Answered query={useLive(getDifficulty, request)}>
      {({ items }) => (
        <>
          {items.every(({ reached }) => reached === 0) && <NoPlay />}
          <Levels levels={items} csv={<CsvButton name="difficulty" route={getDifficulty} request={request} />} />
        </>
      )}
    </Answered>
  );
}
