import { useState, type ReactNode } from 'react';
import { ReferenceDot } from 'recharts';
import { MIN_PLAYERS } from '#analytics/confidence';
import type { Measure } from '#protocol/figures';
import type { RetentionDay } from '#protocol/retention';
import { Curve } from '@/reports/charts/curve';
import { MatchSample } from '@/reports/match-sample';
import { FigureStat } from '@/reports/measured';
import { Stat } from '@/ui/card';
import { CHART_COLORS, CHART_MUTED } from '@/ui/chart';
import { plural } from '@/ui/format';
import { EmptyState } from '@/ui/states';

const KEY_DAYS = [1, 7, 30];

interface Days {
  days: readonly RetentionDay[];
}

export function measureOf({ rate, players, returned, low, high, slice }: RetentionDay): Measure {
  return { value: rate, n: players, low, high, slice: returned > 0 ? slice : undefined };
}

export function KeyDays({ days }: Days): ReactNode {
  return (
    <div className="card grid grid-cols-3 gap-x-4 p-4 *:row-span-3 *:grid *:grid-rows-subgrid sm:p-5">
      {days
        .filter(({ day }) => KEY_DAYS.includes(day))
        .map((each) => {
          const label = `Back on day ${each.day}`;
          return each.players === 0 ? (
            <Stat key={label} label={label} value={<span className="text-muted">–</span>} hint="Not known yet" />
          ) : (
            <FigureStat key={label} figure={{ ...measureOf(each), key: label, label, unit: 'share', of: 'players' }} />
          );
        })}
    </div>
  );
}

export function RetentionCurve({ days, csv }: Days & { csv: ReactNode }): ReactNode {
  const [picked, setPicked] = useState<RetentionDay>();
  const known = days.filter(({ players }) => players > 0);
  const few = known.some(({ players }) => players < MIN_PLAYERS);
  return (
    <>
      <Curve
        title="Who comes back"
        description="The share of players who play on exactly that day. Each day counts only those for whom it is over."
        actions={csv}
        xLabel="Days since first play"
        yLabel="Players who came back"
        unit="share"
        sample={`Up to ${plural(known[0]?.players ?? 0, 'player')} a day`}
        legend={few ? [{ label: 'Too few players (○)', color: CHART_MUTED }] : []}
        points={known.map((each) => ({ ...measureOf(each), x: each.day }))}
        onPick={(index) => setPicked(known[index])}
        empty={
          known.length < 2 && (
            <EmptyState title="Nobody’s day 1 is over yet">
              The curve needs a whole day, in UTC, after a player’s first. Come back then, or widen the filters.
            </EmptyState>
          )
        }
      >
        {known.map(({ day, rate, players }) => (
          <ReferenceDot
            key={day}
            x={day}
            y={rate ?? 0}
            r={2.5}
            fill={players < MIN_PLAYERS ? 'var(--color-surface)' : CHART_COLORS[0]}
            stroke={players < MIN_PLAYERS ? CHART_MUTED : CHART_COLORS[0]}
            pointerEvents="none"
          />
        ))}
      </Curve>
      {picked && picked.returned > 0 && (
        <MatchSample
          behind={{ slice: picked.slice, title: picked.day === 0 ? 'First play' : `Back on day ${picked.day}` }}
          onClose={() => setPicked(undefined)}
        />
      )}
    </>
  );
}
