import { useState, type ReactNode } from 'react';
import { MIN_PLAYERS } from '#analytics/confidence';
import { DAY } from '#game/time';
import type { Mark } from '#protocol/figures';
import type { Cohort, CohortSpan, RetentionDay } from '#protocol/retention';
import { setUrl } from '@/browser/url';
import { Changes } from '@/reports/charts/changes';
import { formatDay } from '@/reports/format';
import { MatchesButton } from '@/reports/match-sample';
import { Measured } from '@/reports/measured';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Switch } from '@/ui/field';
import { formatNumber, plural } from '@/ui/format';
import { Table, type Column } from '@/ui/table';
import { Tabs } from '@/ui/tabs';
import { measureOf } from './curve';

const USUAL_DAYS = [1, 2, 3, 4, 5, 6, 7, 14, 21, 30];
const DAYS_ON_A_PHONE = [1, 3, 7];
const FIRST_SHOWN = 14;
/** Few games keep more, so this rate has the full tint. */
const HIGH_RATE = 0.5;

const SPANS = [
  { value: 'day', label: 'By day' },
  { value: 'week', label: 'By week' },
] as const;

interface Row extends Omit<Cohort, 'date' | 'slice'> {
  readonly name: string;
  readonly slice?: string;
  readonly marks: readonly Mark[];
}

function rowOf({ date, ...cohort }: Cohort, span: CohortSpan, marks: readonly Mark[]): Row {
  const [start, length] = [Date.parse(date), span === 'week' ? 7 * DAY : DAY];
  return {
    ...cohort,
    name: `${span === 'week' ? 'Week of ' : ''}${formatDay(date, { withYear: true })}`,
    marks: marks.filter(({ at }) => Date.parse(at) >= start && Date.parse(at) < start + length),
  };
}

function CohortName({ name, players, slice, marks }: Row): ReactNode {
  const size = plural(players, 'player');
  return (
    <div className="max-w-64 min-w-20 py-1">
      <span className="font-medium">{name}</span>
      <span className="block text-xs text-muted">
        {slice ? <MatchesButton behind={{ slice, title: `${name}: first play` }}>{size}</MatchesButton> : size}
      </span>
      {marks.length > 0 && (
        <div className="mt-1.5 border-l-2 border-dashed border-ink pl-1.5 text-xs">
          <Changes marks={marks.map((mark) => ({ ...mark, note: '' }))} most={1} />
        </div>
      )}
    </div>
  );
}

function Cell({ row, day }: { row: Row; day: number }): ReactNode {
  const known = row.days.find((each) => each.day === day && each.players > 0);
  if (!known) return <span className="block px-1.5 py-1 text-muted">–</span>;
  const { players, rate } = known;
  const tint = players < MIN_PLAYERS ? 0 : 100 * Math.min(1, (rate ?? 0) / HIGH_RATE);
  return (
    <span
      className="block rounded-md px-1.5 py-1 narrow:px-0.5"
      style={{ background: `color-mix(in srgb, var(--color-accent-soft) ${tint}%, transparent)` }}
    >
      <Measured measure={measureOf(known)} unit="share" behind={{ title: `${row.name}: back on day ${day}` }} />
      {players < row.players && (
        <span className="block text-xs whitespace-nowrap text-muted">of {formatNumber(players)}</span>
      )}
    </span>
  );
}

interface CohortsProps {
  days: RetentionDay[];
  cohorts: readonly Cohort[];
  marks: readonly Mark[];
  span: CohortSpan;
  csv: ReactNode;
}

export function Cohorts({ days, cohorts, marks, span, csv }: CohortsProps): ReactNode {
  const [everyDay, setEveryDay] = useState(false);
  const [all, setAll] = useState(false);
  const everyone = { name: 'All', players: cohorts.reduce((sum, { players }) => sum + players, 0), days, marks: [] };
  const rows = cohorts.toReversed().slice(0, all ? undefined : FIRST_SHOWN);
  const columns = days
    .filter(({ day, players }) => day === 1 || (day > 0 && players > 0 && (everyDay || USUAL_DAYS.includes(day))))
    .map(({ day }): Column<Row> => ({
      header: <span className="px-1.5 whitespace-nowrap">Day {day}</span>,
      numeric: true,
      secondary: !everyDay && !DAYS_ON_A_PHONE.includes(day),
      cell: (row) => <Cell row={row} day={day} />,
    }));
  return (
    <Card
      flush
      title="Cohorts"
      description="Players by when they first played, the newest first. A dash is a day that is not known yet."
      actions={
        <>
          <Tabs label="Cohorts" value={span} options={SPANS} onChange={(cohort) => setUrl({ cohort })} />
          <Switch label="Every day" checked={everyDay} onChange={setEveryDay} />
          {csv}
        </>
      }
    >
      <Table
        label="Retention by cohort"
        className="[&_:is(td,th):not(:first-child,:last-child)]:px-0.5 [&_td]:py-1.5 [&_td]:align-top [&_td:last-child]:pl-0.5"
        columns={[{ header: 'First played', cell: (row) => <CohortName {...row} /> }, ...columns]}
        rows={[everyone, ...rows.map((cohort) => rowOf(cohort, span, marks))]}
        rowKey={({ name }) => name}
      />
      {rows.length < cohorts.length && (
        <div className="border-t p-2 text-center">
          <Button variant="ghost" onClick={() => setAll(true)}>
            Show all {formatNumber(cohorts.length)}
          </Button>
        </div>
      )}
    </Card>
  );
}
