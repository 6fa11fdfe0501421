import { DoorOpen } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { IDLE_DAYS } from '#analytics/leaving';
import { share } from '#analytics/rates';
import type { Measure } from '#protocol/figures';
import { getLeaving, type LevelLeaving } from '#protocol/retention';
import { setUrl, useUrlText } from '@/browser/url';
import { Current } from '@/reports/answered';
import type { Drawn } from '@/reports/charts/bars';
import { Columns } from '@/reports/charts/columns';
import { CsvButton } from '@/reports/csv-button';
import { LevelLink, levelName } from '@/reports/level-link';
import { MatchesButton, MatchSample, type Behind } from '@/reports/match-sample';
import { ConfidenceBadge, Measured } from '@/reports/measured';
import { SLOW_REFRESH_MS, useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { CHART_COLORS, CHART_MUTED } from '@/ui/chart';
import { formatNumber, plural } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { LevelPager } from '@/ui/level-pager';
import { EmptyState } from '@/ui/states';
import { Table, type Column } from '@/ui/table';

/** As many bars as a phone can tell apart. */
const STRETCH = 30;
const AXIS_ENDS = [0.08, 0.2, 0.4, 0.6, 1];
const FLAGGED = 'var(--color-bad)';
const LEGEND = [
  { label: 'Left', color: CHART_COLORS[2] },
  { label: 'Clearly more than around it (▲)', color: FLAGGED },
  { label: 'Too few players', color: CHART_MUTED },
];

type Stretch = readonly LevelLeaving[];

function measureOf({ rate, players, left, low, high, slice }: LevelLeaving): Measure {
  return { value: rate, n: players, low, high, slice: left > 0 ? slice : undefined };
}

function Count({ count, ...behind }: Behind & { count: number }): ReactNode {
  return count === 0 ? 0 : <MatchesButton behind={behind}>{formatNumber(count)}</MatchesButton>;
}

const COLUMNS: readonly Column<LevelLeaving>[] = [
  {
    header: 'Level',
    cell: (row) => (
      <>
        <LevelLink {...row} />
        <span className="flex flex-wrap gap-1 empty:hidden">
          {row.flagged && (
            <Badge tone="bad" icon={DoorOpen}>
              Many leave
            </Badge>
          )}
          {row.last && <Badge>Last level</Badge>}
          {row.players > 0 && <ConfidenceBadge confidence={row.confidence} />}
        </span>
      </>
    ),
  },
  {
    header: 'Reached it',
    numeric: true,
    secondary: true,
    cell: (row) => (
      <>
        <Count count={row.players} slice={row.playersSlice} title={`First attempts at ${levelName(row)}`} />
        {row.pending > 0 && <span className="block text-xs text-muted">+{formatNumber(row.pending)} too recent</span>}
      </>
    ),
  },
  {
    header: 'Left',
    numeric: true,
    cell: (row) => (
      <>
        <Measured measure={measureOf(row)} unit="share" behind={{ title: `Left at ${levelName(row)}` }} />
        <span className="block text-xs text-muted sm:hidden">of {formatNumber(row.players)}</span>
      </>
    ),
  },
  {
    header: 'Not cleared',
    numeric: true,
    cell: (row) => (
      <Count count={row.leftUncleared} slice={row.unclearedSlice} title={`Left without clearing ${levelName(row)}`} />
    ),
  },
  {
    header: 'Cleared',
    numeric: true,
    cell: (row) => (
      <Count count={row.leftCleared} slice={row.clearedSlice} title={`Left after clearing ${levelName(row)}`} />
    ),
  },
];

function barOf(level: LevelLeaving): Drawn {
  const { last, flagged, confidence } = level;
  const lost = last ? level.leftUncleared : level.left;
  return {
    ...share(lost, level.players),
    slice: last ? level.unclearedSlice : level.slice,
    label: level.level,
    name: levelName(level),
    color: flagged ? FLAGGED : confidence === 'too-few-players' ? CHART_MUTED : CHART_COLORS[2],
    flagged,
    remark: flagged ? 'clearly more than around it' : undefined,
    pickable: lost > 0,
  };
}

function LeavingChart({ levels, csv }: { levels: Stretch; csv: ReactNode }): ReactNode {
  const [picked, setPicked] = useState<Behind>();
  // The few who have come furthest would set the scale for all.
  const enough = levels.findLastIndex(({ confidence }) => confidence !== 'too-few-players');
  const drawn = enough < 0 ? levels : levels.slice(0, enough + 1);
  const bars = drawn.map(barOf);
  const topShare = AXIS_ENDS.find((end) => bars.every(({ high = 0 }) => high <= end));
  const finishing = drawn.at(-1)?.last ? ' The last bar leaves out those who finished the game.' : '';
  return (
    <>
      <Columns
        named
        title="Where players leave"
        description={`Of those who reached a level, the share who played it last and have been away for ${IDLE_DAYS} days.${finishing}`}
        actions={csv}
        xLabel="Level"
        yLabel="Left for good"
        unit="share"
        sample={`Up to ${plural(Math.max(0, ...levels.map(({ players }) => players)), 'player')} a level`}
        legend={LEGEND}
        bars={bars}
        topShare={topShare}
        onPick={({ slice = '', name }) => setPicked({ slice, title: `Left at ${name}` })}
        empty={
          levels.length === 0 && (
            <EmptyState title="Too early to tell">
              A player counts here {IDLE_DAYS} days after reaching a level. Come back then, or widen the filters.
            </EmptyState>
          )
        }
      />
      {picked && <MatchSample behind={picked} onClose={() => setPicked(undefined)} />}
    </>
  );
}

function Levels({ levels, csv }: { levels: Stretch; csv: ReactNode }): ReactNode {
  const around = useUrlText('around');
  const section = useRef<HTMLDivElement>(null);
  // The attention list links to one level, and this is the foot of the page.
  const [linked] = useState(around !== undefined);
  useEffect(() => {
    if (linked) section.current?.scrollIntoView();
  }, [linked]);
  const reached = levels.slice(0, 1 + levels.findLastIndex(({ players }) => players > 0));
  const stretches = Array.from({ length: Math.ceil(reached.length / STRETCH) }, (_, index) =>
    reached.slice(index * STRETCH, (index + 1) * STRETCH),
  );
  const index = Math.floor(
    Math.max(
      0,
      reached.findIndex(({ level }) => level === around),
    ) / STRETCH,
  );
  const shown = stretches[index] ?? [];
  return (
    <div ref={section} className="flex scroll-mt-20 flex-col gap-5">
      {stretches.length > 1 && (
        <LevelPager
          label="Levels shown"
          className="sm:max-w-sm"
          pages={stretches.map((stretch) => `Levels ${stretch[0]?.level} to ${stretch.at(-1)?.level}`)}
          index={index}
          onChoose={(next) => setUrl({ around: stretches[next]?.[0]?.level })}
        />
      )}
      <LeavingChart levels={shown} csv={csv} />
      {shown.length > 0 && (
        <Card
          flush
          title="Leavers by level"
          description="Those who left, by whether they had cleared the level. If they had not, it may have stopped them."
        >
          <Table
            label="Leavers by level"
            columns={COLUMNS}
            rows={shown}
            rowKey={({ level }) => level}
            rowClassName={({ level, flagged }) => flagged && level === around && 'bg-page'}
          />
        </Card>
      )}
    </div>
  );
}

export function Leaving(): ReactNode {
  const { game, filter } = useScope();
  const request = { params: { game }, query: filter };
  return (
    <Current query={useLive(getLeaving, request, SLOW_REFRESH_MS)} label="Finding where players leave">
      {({ items }) => <Levels levels={items} csv={<CsvButton name="leaving" route={getLeaving} request={request} />} />}
    </Current>
  );
}
