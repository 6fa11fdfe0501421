import type { ComponentProps, ReactNode } from 'react';
import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import type { Measure, Unit } from '#protocol/figures';
import { CHART, CHART_COLORS, ChartFrame } from '@/ui/chart';
import { formatNumber } from '@/ui/format';
import { formatInterval, formatValue } from '../format';
import { axisFormat, Tip } from './parts';
import { shortener } from './short-names';

interface CurvePoint extends Measure {
  readonly x: string | number;
}

type CurveProps = Omit<ComponentProps<typeof ChartFrame>, 'children'> & {
  points: readonly CurvePoint[];
  unit: Unit;
  color?: string;
  onPick: (index: number) => void;
  /** Reference lines, dots and areas. */
  children?: ReactNode;
};

function band({ value, low, high }: CurvePoint): [number, number] | null {
  return value === null || low === undefined || high === undefined ? null : [low, high];
}

/** A line within the band of its interval. */
export function Curve({ points, unit, color = CHART_COLORS[0], onPick, children, ...frame }: CurveProps): ReactNode {
  return (
    <ChartFrame {...frame}>
      <ComposedChart
        data={points}
        margin={{ ...CHART.margin, top: 26, right: 24 }}
        accessibilityLayer={false}
        style={{ cursor: 'pointer' }}
        onClick={({ activeIndex }) => activeIndex !== null && activeIndex !== undefined && onPick(Number(activeIndex))}
      >
        <CartesianGrid {...CHART.grid} />
        <XAxis
          {...CHART.xAxis}
          dataKey="x"
          interval="equidistantPreserveStart"
          minTickGap={24}
          tickFormatter={shortener(points.map(({ x }) => String(x)))}
        />
        <YAxis {...CHART.yAxis} domain={unit === 'share' ? [0, 1] : [0, 'auto']} tickFormatter={axisFormat(unit)} />
        <Tooltip
          {...CHART.tooltip}
          content={({ label }) => {
            const point = points.find(({ x }) => x === label);
            if (!point) return null;
            const interval = formatInterval(point, unit);
            const lines = [
              formatValue(point.value, unit) + (interval ? ` (${interval})` : ''),
              `Sample: ${formatNumber(point.n)}`,
            ];
            return <Tip title={`${frame.xLabel}: ${point.x}`} lines={lines} />;
          }}
        />
        <Area {...CHART.band} dataKey={band} fill={color} fillOpacity={0.18} />
        <Line {...CHART.line} dataKey="value" stroke={color} dot={false} />
        {children}
      </ComposedChart>
    </ChartFrame>
  );
}
