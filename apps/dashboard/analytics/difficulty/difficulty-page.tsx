'use client';
import type { ReactNode } from 'react';
import { getDifficulty, type LevelDifficulty } from '#protocol/analytics';
import { setUrl, useUrlText } from '@/browser/url';
import { EditLevelsButtons } from '@/editor/entries';
import { IngestedNotice } from '@/ingest/ingested';
import { Answered, NoPlay } from '@/reports/answered';
import { CsvButton } from '@/reports/csv-button';
import { useLevelSearch } from '@/reports/level-search';
import { useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { Switch } from '@/ui/field';
import { formatNumber, plural } from '@/ui/format';
import { LevelPager } from '@/ui/level-pager';
import { EmptyState } from '@/ui/states';
import { DifficultyChart, DifficultyOverview, Funnel } from './charts';
import { DifficultyTable } from './table';

/** As many bars as a phone can tell apart. */
const STRETCH = 30;
const LONGEST_NAMES = 24;
const MOST_FOUND = 200;

type Stretch = readonly LevelDifficulty[];

/** Long names would hide the rest, so their stretch goes by its place. */
function nameOf(levels: Stretch, index: number): string {
  const spikes = levels.filter(({ spike }) => spike).length;
  const [first = '', last = ''] = [levels[0]?.level, levels.at(-1)?.level];
  const remark = spikes > 0 ? ` (${plural(spikes, 'spike')})` : '';
  if (first.length + last.length <= LONGEST_NAMES) return `Levels ${first} to ${last}${remark}`;
  return `${formatNumber(index * STRETCH + 1)} to ${formatNumber(index * STRETCH + levels.length)}${remark}, from ${first}`;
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
  const spikes = spikesOnly ? levels.filter(({ spike }) => spike) : null;
  const { found, input } = useLevelSearch(spikes ?? levels);
  const listed = found ?? spikes ?? shown;
  const { reported } = useScope().description;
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
        description={`Open a level to see how it is played, and to ${reported ? 'try a par' : 'change it'}.`}
        actions={
          <>
            {stretches.length > 1 && input}
            <Switch
              label="All spikes only"
              checked={spikesOnly}
              onChange={(on) => setUrl({ spikes: on ? 'only' : null })}
            />
            <EditLevelsButtons last={levels.at(-1)?.level} />
            {csv}
          </>
        }
      >
        {listed.length > 0 ? (
          <DifficultyTable levels={listed.slice(0, MOST_FOUND)} />
        ) : (
          <EmptyState title={found ? 'No level has that name' : 'No level is a spike'} />
        )}
        {listed.length > MOST_FOUND && (
          <p className="border-t p-3 text-center text-sm text-muted">
            These are the first {MOST_FOUND} of {formatNumber(listed.length)}. Find the others by name, or export them
            all.
          </p>
        )}
      </Card>
    </>
  );
}

export function DifficultyPage(): ReactNode {
  const { game, filter, description } = useScope();
  const request = { params: { game }, query: filter };
  return (
    <>
      <IngestedNotice />
      <Answered query={useLive(getDifficulty, request)}>
        {({ items, behind }) => (
          <>
            {!behind && items.every(({ reached }) => reached === 0) && <NoPlay />}
            {(!description.reported || items.some(({ reached }) => reached > 0)) && (
              <Levels levels={items} csv={<CsvButton name="difficulty" route={getDifficulty} request={request} />} />
            )}
          </>
        )}
      </Answered>
    </>
  );
}
