import type { ReactNode } from 'react';
import { Area, CartesianGrid, ComposedChart, ErrorBar, Line, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { DAY } from '#game/time';
import type { ExperimentResults } from '#protocol/experiments';
import { Tip } from '@/reports/charts/parts';
import { CHART, CHART_COLORS, ChartFrame } from '@/ui/chart';
import { formatTime } from '@/ui/format';
import { countOf, formatRange, formatSigned, type Arm } from '../words';

const MOST_DOTS = 15;
const [COLOR] = CHART_COLORS;

/** Round steps that take in zero and every interval. */
function ticksOver(least: number, most: number): number[] {
  const rough = (Math.max(most, 0) - Math.min(least, 0)) / 5 || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const [first, last] = [Math.min(-1, Math.floor(least / step)), Math.max(1, Math.ceil(most / step))];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

function timeFormat(span: number): (time: number) => string {
  const [day, hour] = [{ month: 'short', day: 'numeric' } as const, { hour: 'numeric', minute: '2-digit' } as const];
  return (time) => new Date(time).toLocaleString('en', span > 4 * DAY ? day : { ...day, ...hour });
}

/** An arm's difference from the control as its players came in. A single reading is a dot with whiskers. */
export function OverTime({ results, arm }: { results: ExperimentResults; arm: Arm }): ReactNode {
  const { measured, unit, goal, arms } = results;
  const points = arm.timeline.map((point) => {
    const { low, high } = point;
    const whiskers = [point.difference - low, high - point.difference];
    return { ...point, low, high, time: Date.parse(point.at), band: [low, high], whiskers };
  });
  const times = points.map(({ time }) => time);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const nameOf = timeFormat(last - first);
  const named = times.filter((time, index) => index === 0 || nameOf(time) !== nameOf(times[index - 1] ?? time));
  const single = first === last;
  const ticks = ticksOver(Math.min(...points.map(({ low }) => low)), Math.max(...points.map(({ high }) => high)));
  const inPoints = measured.unit === 'share';
  return (
    <ChartFrame
      className="min-w-0 wrap-anywhere"
      title={`“${arm.name}” against “${arms[0]?.name}”, over time`}
      description={`It is better once the whole interval is ${goal === 'increase' ? 'above' : 'below'} the zero line. The interval holds however often you look.`}
      xLabel="Entered by"
      yLabel={inPoints ? 'Difference (pts)' : 'Difference'}
      legend={[
        { label: measured.label, color: COLOR },
        { label: 'No difference', color: 'var(--color-ink)', dashes: '4 3' },
      ]}
      sample={`${countOf(points.at(-1)?.players ?? 0, unit)} in the two arms`}
    >
      <ComposedChart data={points} margin={{ ...CHART.margin, right: 24 }} accessibilityLayer={false}>
        <CartesianGrid {...CHART.grid} />
        <XAxis
          {...CHART.xAxis}
          dataKey="time"
          type="number"
          domain={single ? [first - 1, last + 1] : [first, last]}
          ticks={named}
          interval="preserveStartEnd"
          minTickGap={32}
          padding={{ left: 12, right: 12 }}
          tickFormatter={nameOf}
        />
        <YAxis
          {...CHART.yAxis}
          ticks={ticks}
          domain={[Math.min(...ticks), Math.max(...ticks)]}
          tickFormatter={(value: number) =>
            (inPoints ? value * 100 : value)
              .toLocaleString('en', { signDisplay: 'exceptZero', notation: 'compact', maximumSignificantDigits: 3 })
              .replace('-', '−')
          }
        />
        <Tooltip
          {...CHART.tooltip}
          content={({ label }) => {
            const point = points.find(({ time }) => time === label);
            if (!point) return null;
            const difference = `${formatSigned(point.difference, measured.unit)} (${formatRange(point, measured.unit)})`;
            return <Tip title={formatTime(point.at)} lines={[difference, countOf(point.players, unit)]} />;
          }}
        />
        {!single && <Area {...CHART.band} dataKey="band" fill={COLOR} fillOpacity={0.18} />}
        <ReferenceLine y={0} stroke="var(--color-ink)" strokeDasharray="4 3" />
        <Line
          {...CHART.line}
          dataKey="difference"
          stroke={COLOR}
          dot={points.length <= MOST_DOTS && { r: 3, fill: COLOR }}
        >
          {single && (
            <ErrorBar
              dataKey="whiskers"
              direction="y"
              width={10}
              stroke={COLOR}
              strokeWidth={2}
              isAnimationActive={false}
            />
          )}
        </Line>
      </ComposedChart>
    </ChartFrame>
  );
}
