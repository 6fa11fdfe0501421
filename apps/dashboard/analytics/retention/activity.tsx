import { useState, type ReactNode } from 'react';
import type { Mark } from '#protocol/figures';
import { getActivity, type DailyActivity } from '#protocol/retention';
import { Current } from '@/reports/answered';
import type { Drawn } from '@/reports/charts/bars';
import { changeDays, ChangeKey, ChangeLine } from '@/reports/charts/changes';
import { Columns } from '@/reports/charts/columns';
import { CsvButton } from '@/reports/csv-button';
import { formatDay } from '@/reports/format';
import { MatchSample, type Behind } from '@/reports/match-sample';
import { SLOW_REFRESH_MS, useLive, useScope } from '@/reports/scope';
import { CHART_COLORS } from '@/ui/chart';
import { CONTROL, Options } from '@/ui/field';
import { plural } from '@/ui/format';
import { EmptyState } from '@/ui/states';

/** As many bars as a phone can tell apart. */
const STRETCH = 30;

type Stretch = readonly DailyActivity[];

/** The newest first. */
function stretchesOf(items: Stretch): Stretch[] {
  return Array.from({ length: Math.ceil(items.length / STRETCH) }, (_, index) =>
    items.slice(-(index + 1) * STRETCH, items.length - index * STRETCH),
  );
}

function nameOf(stretch: Stretch): string {
  return `${formatDay(stretch[0]?.date ?? '')} to ${formatDay(stretch.at(-1)?.date ?? '', { withYear: true })}`;
}

function barsOf({ date, active, finished, ...day }: DailyActivity): (Drawn & { behind: Behind })[] {
  const when = formatDay(date, { withYear: true });
  const name = `${when} (${plural(active, 'active player')}${finished ? '' : ' so far'})`;
  return [
    { series: 'Returning', value: active - day.new, slice: day.returningSlice, color: CHART_COLORS[0] },
    { series: 'New', value: day.new, slice: day.newSlice, color: CHART_COLORS[1] },
  ].map(({ color, ...bar }) => ({
    ...bar,
    label: formatDay(date),
    name,
    color: finished ? color : `color-mix(in srgb, ${color} 45%, var(--color-surface))`,
    pickable: bar.value > 0,
    behind: { slice: bar.slice, title: `${bar.series} players on ${when}` },
  }));
}

function ActivityChart({ items, marks, csv }: { items: Stretch; marks: readonly Mark[]; csv: ReactNode }): ReactNode {
  const [picked, setPicked] = useState<Behind>();
  const [chosen, setChosen] = useState(0);
  const { filter, description } = useScope();
  const { rulesVersion } = filter;
  const stretches = stretchesOf(items);
  const index = chosen < stretches.length ? chosen : 0;
  const shown = stretches[index] ?? [];
  const changes = changeDays(
    marks,
    shown.map(({ date }) => date),
  );
  const whose = rulesVersion ? `, of those who began under version ${rulesVersion}` : '';
  const today = shown.at(-1)?.finished === false ? ' The last bar is today, which is not over.' : '';
  const reported = description.reported
    ? ' Nothing is known after the last day reported. Before it, a day without reports counts as one without players.'
    : '';
  return (
    <>
      <Columns
        stacked
        title="Daily players"
        description={`Everyone who played on each day${whose}.${today}${reported}`}
        actions={
          <>
            {stretches.length > 1 && (
              <select
                aria-label="Days shown"
                className={`${CONTROL} h-8 w-auto!`}
                value={index}
                onChange={({ target }) => setChosen(Number(target.value))}
              >
                <Options options={stretches.map((stretch, value) => ({ value, label: nameOf(stretch) }))} />
              </select>
            )}
            {csv}
          </>
        }
        xLabel="Date (UTC)"
        yLabel="Active players"
        unit="count"
        sample={`Up to ${plural(Math.max(0, ...shown.map(({ active }) => active)), 'player')} a day`}
        legend={[
          { label: 'New (above)', color: CHART_COLORS[1] },
          { label: 'Returning (below)', color: CHART_COLORS[0] },
        ]}
        bars={shown.flatMap(barsOf)}
        onPick={({ behind }) => setPicked(behind)}
        empty={items.length === 0 && <EmptyState title="No days to show">Widen the filters.</EmptyState>}
        footer={changes.length > 0 && <ChangeKey days={changes} />}
      >
        {changes.map(({ date, number }) => (
          <ChangeLine key={date} x={formatDay(date)} number={number} />
        ))}
      </Columns>
      {picked && <MatchSample behind={picked} onClose={() => setPicked(undefined)} />}
    </>
  );
}

export function Activity(): ReactNode {
  const { game, filter } = useScope();
  const request = { params: { game }, query: filter };
  return (
    <Current query={useLive(getActivity, request, SLOW_REFRESH_MS)} label="Counting daily players">
      {({ items, marks }) => (
        <ActivityChart
          items={items}
          marks={marks}
          csv={<CsvButton name="activity" route={getActivity} request={request} />}
        />
      )}
    </Current>
  );
}
