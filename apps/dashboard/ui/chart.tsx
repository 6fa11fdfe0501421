import type { ReactElement, ReactNode } from 'react';
import { ResponsiveContainer } from 'recharts';
import { Card, type CardProps } from './card';

export const CHART_COLORS = [
  'var(--chart-1)',
  'var(--chart-2)',
  'var(--chart-3)',
  'var(--chart-4)',
  'var(--chart-5)',
  'var(--chart-6)',
] as const;
/** For what is greyed: too few players, "did not solve". */
export const CHART_MUTED = 'var(--chart-muted)';

const axis = {
  tick: { fill: 'var(--color-muted)', fontSize: 12 },
  tickLine: false,
  stroke: 'var(--color-line-strong)',
};

/** Props to spread on the Recharts parts of the same names. `band` is for the `Area` of an interval. */
export const CHART = {
  margin: { top: 8, right: 12, bottom: 0, left: 0 },
  xAxis: { ...axis, height: 24 },
  yAxis: { ...axis, axisLine: false, width: 44 },
  band: { stroke: 'none', activeDot: false, isAnimationActive: false },
  line: { strokeWidth: 2, isAnimationActive: false },
  grid: { stroke: 'var(--color-line)', vertical: false },
  tooltip: {
    isAnimationActive: false,
    cursor: { fill: 'var(--color-sunken)', stroke: 'var(--color-line-strong)' },
    itemStyle: { color: 'var(--color-ink)', padding: 0 },
    labelStyle: { fontWeight: 600 },
    contentStyle: {
      background: 'var(--color-surface)',
      border: '1px solid var(--color-line-strong)',
      borderRadius: 10,
      fontSize: 13,
    },
  },
} as const;

interface ChartFrameProps extends Omit<CardProps, 'children' | 'flush'> {
  title: string;
  xLabel: string;
  yLabel: string;
  /** What the chart rests on: "412 first attempts". */
  sample: ReactNode;
  /** `dashes` is a line's `strokeDasharray`. */
  legend?: readonly { label: string; color: string; dashes?: string }[];
  height?: number;
  /** Takes the chart's place when there is nothing to draw. */
  empty?: ReactNode;
  footer?: ReactNode;
  /** One Recharts chart. */
  children: ReactElement;
}

export function ChartFrame(props: ChartFrameProps): ReactNode {
  const { xLabel, yLabel, sample, legend, height = 260, empty, footer, children, ...card } = props;
  return (
    <Card {...card}>
      {empty || (
        <figure aria-label={`${card.title}: ${yLabel} by ${xLabel}`} className="text-xs text-muted">
          <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-1 font-medium">
            <span className="rotate-180 text-center [writing-mode:vertical-rl]" style={{ maxHeight: height }}>
              {yLabel}
            </span>
            <ResponsiveContainer height={height} initialDimension={{ width: 280, height }}>
              {children}
            </ResponsiveContainer>
            <span className="col-start-2 text-center">{xLabel}</span>
          </div>
          <figcaption className="mt-2 flex flex-wrap items-center gap-x-4 gap-y-1">
            {legend?.map(({ label, color, dashes }, index) => (
              <span key={index} className="inline-flex min-w-0 items-center gap-1.5">
                <svg aria-hidden className="h-1 w-5 shrink-0">
                  <path d="M0 2h20" stroke={color} strokeWidth={3} strokeDasharray={dashes} />
                </svg>
                <bdi className="truncate">{label}</bdi>
              </span>
            ))}
            <span className="ml-auto tabular-nums">{sample}</span>
          </figcaption>
        </figure>
      )}
      {footer && <div className="mt-3 text-sm">{footer}</div>}
    </Card>
  );
}
