import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis, type BarShapeProps } from 'recharts';
import type { Unit } from '#protocol/figures';
import { CHART, ChartFrame } from '@/ui/chart';
import { describeBar, groupBars, legendOf, type Drawn, type Group } from './bars';
import { axisFormat, Tip } from './parts';
import { shortener } from './short-names';

const WIDEST_BAR = 64;
const WHISKER_CAP = 3;
const ALWAYS_NAMED = 4;
/** A bar that is not zero can always be seen, and any bar can be hit. */
const LEAST_HEIGHT = 1.5;
const LEAST_TARGET = 24;

const LONGEST_UPRIGHT = 6;
const LEANING = { angle: -65, textAnchor: 'end', minTickGap: 0 } as const;
/** The height that each letter of a leaning label takes. */
const LETTER_HEIGHT = 6.5;

interface ColumnProps<B> {
  shape: BarShapeProps;
  bar: B;
  unit: Unit;
  /** The bar is alone in its column, so all of the column's height picks it. */
  alone: boolean;
  topShare: number;
  onPick?: (bar: B) => void;
}

function Column<B extends Drawn>({ shape, bar, unit, alone, topShare, onPick }: ColumnProps<B>): ReactNode {
  const { x, y, width, height, background } = shape;
  const [top, span] = [background?.y ?? y, background?.height ?? height];
  const drawn = bar.value ? Math.max(height, LEAST_HEIGHT) : 0;
  const middle = x + width / 2;
  const cap = Math.min(WHISKER_CAP, width / 4);
  // Whiskers are drawn only for shares, whose axis always runs from 0 to `topShare`.
  const [low, high] = [bar.low, bar.high].map((end) => top + span * (1 - (end ?? 0) / topShare));
  const whisker = unit === 'share' && bar.value !== null && bar.low !== undefined;
  const pick = bar.pickable && onPick ? (): void => onPick(bar) : undefined;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    pick?.();
  };
  const role = pick
    ? { role: 'button', tabIndex: 0, onClick: pick, onKeyDown, className: 'cursor-pointer hover:opacity-80' }
    : { role: 'img' };
  const target = alone
    ? { y: top, height: span }
    : { y: y + height - Math.max(height, LEAST_TARGET), height: Math.max(height, LEAST_TARGET) };
  return (
    <g aria-label={describeBar(bar, unit)} {...role}>
      {pick && <rect x={x} width={width} {...target} fill="transparent" />}
      <rect x={x} y={y + height - drawn} width={width} height={drawn} rx={Math.min(2, width / 4)} fill={bar.color} />
      {whisker && (
        <path
          d={`M${middle},${low}V${high}m${-cap},0h${2 * cap}M${middle - cap},${low}h${2 * cap}`}
          stroke="var(--color-ink)"
          strokeWidth={1.5}
        />
      )}
      {bar.flagged && (
        <text x={middle} y={(whisker ? (high ?? y) : y) - 4} textAnchor="middle" fontSize={11} fill={bar.color}>
          ▲
        </text>
      )}
    </g>
  );
}

/** Even ticks read best, but a named last bar, such as "Did not solve", must keep its name, as must each of a few. */
function ticksOf(groups: readonly { label: string }[]): 0 | 'preserveStartEnd' | 'equidistantPreserveStart' {
  if (groups.length <= ALWAYS_NAMED) return 0;
  return /\d/.test(groups.at(-1)?.label ?? '') ? 'equidistantPreserveStart' : 'preserveStartEnd';
}

type ColumnsProps<B> = Omit<ComponentProps<typeof ChartFrame>, 'children'> & {
  bars: readonly B[];
  unit: Unit;
  stacked?: boolean;
  /** Where an axis of shares ends, for small ones. No whisker may pass it. */
  topShare?: number;
  /** The labels are names, which lean when they are too long to stand side by side. */
  named?: boolean;
  onPick?: (bar: B) => void;
  /** Reference lines. */
  children?: ReactNode;
};

/** Upright bars, each of which is a button when it leads somewhere. */
export function Columns<B extends Drawn>({
  bars,
  unit,
  stacked,
  topShare = 1,
  named,
  height = 260,
  onPick,
  children,
  ...frame
}: ColumnsProps<B>): ReactNode {
  const { groups, series } = groupBars(bars);
  const whiskers = unit === 'share' && !stacked;
  const shown = (bar: B): B => (whiskers ? bar : { ...bar, low: undefined });
  const shortName = shortener(groups.map(({ label }) => label));
  const longest = Math.max(0, ...groups.map(({ label }) => shortName(label).length));
  const lean = named && longest > LONGEST_UPRIGHT ? Math.ceil(longest * LETTER_HEIGHT) : 0;
  return (
    <ChartFrame legend={legendOf(bars)} height={height + lean} {...frame}>
      <BarChart
        data={groups}
        margin={{ ...CHART.margin, top: 26 }}
        barCategoryGap="10%"
        barGap={1}
        accessibilityLayer={false}
      >
        <CartesianGrid {...CHART.grid} />
        <XAxis
          {...CHART.xAxis}
          dataKey="label"
          interval={ticksOf(groups)}
          minTickGap={6}
          tickFormatter={named ? shortName : undefined}
          {...(lean > 0 && { ...LEANING, height: CHART.xAxis.height + lean })}
        />
        <YAxis
          {...CHART.yAxis}
          domain={unit === 'share' ? [0, topShare] : [0, 'auto']}
          allowDecimals={unit !== 'count'}
          tickFormatter={axisFormat(unit)}
        />
        <Tooltip
          {...CHART.tooltip}
          content={({ label }) => {
            const members =
              groups.find((group) => group.label === label)?.bars.filter((bar) => bar !== undefined) ?? [];
            const lines = members.map((bar) => describeBar({ ...bar, label: '', name: undefined }, unit));
            return <Tip title={members[0]?.name ?? `${frame.xLabel}: ${label}`} lines={lines} />;
          }}
        />
        {series.map((name, index) => (
          <Bar
            key={name}
            dataKey={(group: Group<B>) => group.bars[index]?.value ?? 0}
            stackId={stacked ? 'all' : undefined}
            maxBarSize={WIDEST_BAR}
            isAnimationActive={false}
            shape={(shape: BarShapeProps) => {
              const bar = (shape.payload as Group<B>).bars[index];
              const alone = !stacked || series.length === 1;
              return <>{bar && <Column {...{ shape, unit, alone, topShare, onPick }} bar={shown(bar)} />}</>;
            }}
          />
        ))}
        {children}
      </BarChart>
    </ChartFrame>
  );
}
