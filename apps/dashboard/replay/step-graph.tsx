import { createContext, memo, use, type PointerEvent, type ReactNode } from 'react';
import { CartesianGrid, Line, LineChart, Tooltip, usePlotArea, XAxis, YAxis, ZIndexLayer } from 'recharts';
import type { AnalysedStep } from '#game/analysis';
import type { GraphSeries } from '@/game-ui/contract';
import { CHART, ChartFrame } from '@/ui/chart';
import { formatNumber, plural } from '@/ui/format';
import { FAULTS, GRADE_LOOKS, gradeColor, GradeMark } from './grades';
import { nameStep, type Count } from './moves';
import type { Playhead } from './playhead';

/** Only the cursor reads this, so a step does not redraw the lines. */
export const PlayheadContext = createContext<Playhead | null>(null);

const ABOVE_THE_LINES = 3000;
const MOST_TICKS = 6;
const DASHES = [undefined, '3 3', '9 3', '9 3 2 3', '1 3', '14 4', '5 5', '9 3 2 3 2 3'];

/** Marks the step on show, and moves it to wherever the graph is pressed or dragged. */
function Cursor(): ReactNode {
  const playhead = use(PlayheadContext);
  const area = usePlotArea();
  if (!playhead || !area) return null;
  const { seq, last, seek } = playhead;
  const x = area.x + (area.width * seq) / last;
  const follow = ({ currentTarget, clientX }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    seek(Math.round((last * (clientX - left)) / width));
  };
  return (
    <ZIndexLayer zIndex={ABOVE_THE_LINES}>
      <line
        data-move={seq}
        x1={x}
        x2={x}
        y1={area.y}
        y2={area.y + area.height}
        stroke="var(--color-ink)"
        strokeWidth={1.5}
      />
      <rect
        {...area}
        data-seeks
        fill="transparent"
        className="cursor-pointer touch-pan-y"
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          if (event.pointerType === 'mouse') follow(event);
        }}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && follow(event)}
        onPointerUp={follow}
      />
    </ZIndexLayer>
  );
}

interface StepGraphProps {
  title: string;
  yLabel: string;
  series: readonly GraphSeries[];
  counts: readonly Count[];
  format?: (value: number) => string;
  /** Marks each fault on the first series. */
  graded?: readonly AnalysedStep[];
}

export const StepGraph = memo(function StepGraph(props: StepGraphProps): ReactNode {
  const { title, yLabel, series, counts, format = formatNumber, graded } = props;
  const rows = series[0]?.values.map((_, seq) => ({ seq })) ?? [];
  const last = rows.length - 1;
  const total = counts[last]?.number ?? 0;
  const stride = [1, 2, 5, 10, 20, 50, 100].find((each) => total / each < MOST_TICKS) ?? 200;
  // The axis has room for every step, and numbers the moves that stood.
  const ticks = counts.filter(
    ({ seq, isMove, undone, number }) => seq === 0 || (isMove && !undone && number % stride === 0),
  );
  const values = series.flatMap((line) => line.values).filter((value) => value !== null);

  const mark = (dot: { cx?: number; cy?: number; index: number }): ReactNode => {
    const grade = graded?.[dot.index]?.grade;
    if (!grade || !FAULTS.includes(grade)) {
      // A value between two gaps has no line to show it.
      const has = (index: number): boolean => typeof graded?.[index]?.value === 'number';
      const alone = has(dot.index) && !has(dot.index - 1) && !has(dot.index + 1);
      return alone && <circle key={dot.index} cx={dot.cx} cy={dot.cy} r={3} fill="var(--color-muted)" />;
    }
    return (
      <path
        key={dot.index}
        data-grade={grade}
        d={GRADE_LOOKS[grade].shape}
        // A move may leave no value, as one that makes a puzzle unsolvable does. It is marked along the top.
        transform={`translate(${dot.cx} ${dot.cy ?? CHART.margin.top})`}
        fill={gradeColor(grade)}
        stroke="var(--color-surface)"
      />
    );
  };

  return (
    <ChartFrame
      title={title}
      xLabel="Move"
      yLabel={yLabel}
      height={180}
      sample={plural(total, 'move')}
      className="select-none"
      legend={
        series.length > 1
          ? series.map(({ name, color }, index) => ({ label: name, color, dashes: DASHES[index] }))
          : undefined
      }
      empty={last < 1 && <p className="text-sm text-muted">No move has been made.</p>}
      footer={
        graded && (
          <div className="flex flex-wrap gap-x-4">
            {FAULTS.map((grade) => (
              <GradeMark key={grade} grade={grade} />
            ))}
          </div>
        )
      }
    >
      {/* The scrubber and the move list do by keyboard all that the graph does. */}
      <LineChart data={rows} margin={CHART.margin} accessibilityLayer={false}>
        <CartesianGrid {...CHART.grid} />
        <XAxis
          {...CHART.xAxis}
          dataKey="seq"
          type="number"
          domain={[0, last]}
          ticks={ticks.map(({ seq }) => seq)}
          tickFormatter={(seq: number) => String(counts[seq]?.number)}
        />
        <YAxis
          {...CHART.yAxis}
          width={52}
          allowDecimals={!values.every(Number.isInteger)}
          tickFormatter={(value: number) => format(value)}
        />
        <Tooltip
          {...CHART.tooltip}
          labelFormatter={(seq) => nameStep(counts[Number(seq)] ?? (counts[0] as Count))}
          formatter={(value) => format(Number(value))}
        />
        {series.map(({ name, color, values: line }, index) => (
          <Line
            key={index}
            {...CHART.line}
            name={name}
            dataKey={({ seq }: { seq: number }) => line[seq]}
            stroke={color}
            strokeDasharray={DASHES[index]}
            dot={graded && index === 0 ? mark : false}
          />
        ))}
        <Cursor />
      </LineChart>
    </ChartFrame>
  );
});
