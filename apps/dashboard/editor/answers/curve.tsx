import { memo, type ReactNode } from 'react';
import {
  CartesianGrid,
  Line,
  LineChart,
  ReferenceArea,
  ReferenceDot,
  ReferenceLine,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { MIN_CALIBRATION_LEVELS } from '#analytics/calibration';
import { MIN_PLAYERS } from '#analytics/confidence';
import { PredictionRecord } from '@/reports/prediction-record';
import { useScope } from '@/reports/scope';
import { CHART, CHART_COLORS, ChartFrame } from '@/ui/chart';
import { formatNumber, formatPercent, plural } from '@/ui/format';
import { Loaded } from '@/ui/states';
import type { Answers } from './examination';
import { describePlace, placeDraft, useGamePredictions, type Predictions } from './placing';

const MOST_SHOWN = 50;
const [LEVELS, DRAFT] = CHART_COLORS;

interface CurveProps {
  id: string;
  score: Answers['score'];
}

/** The levels around this one, or for a new level, the last. */
function around(items: Predictions['items'], id: string): Predictions['items'] {
  const index = items.findIndex(({ level }) => level === id);
  const start = Math.min(index < 0 ? Infinity : index - MOST_SHOWN / 2, items.length - MOST_SHOWN);
  return items.slice(Math.max(0, start)).slice(0, MOST_SHOWN);
}

function Chart({ id, score, predictions }: CurveProps & { predictions: Predictions }): ReactNode {
  const { items, pending, calibration, record } = predictions;
  const { population } = useScope().filter;
  const shown = around(items, id);
  const count = `${shown.length < items.length ? `${shown.length} of ` : ''}${plural(items.length, 'level')}`;
  const calibrated = Boolean(calibration?.fit);
  const place = typeof score === 'number' ? placeDraft(predictions, id, score) : null;
  const height = place?.difficulty?.value ?? place?.rank;
  const format = (value: number): string => (calibrated ? formatPercent(value) : formatNumber(value, 0));
  const unplaced = score === undefined ? 'Predicting…' : 'This draft has no prediction.';
  return (
    <ChartFrame
      title="On the difficulty curve"
      description={
        <span className="block min-h-10">
          {place ? <b className="font-semibold text-ink">Predicted: {describePlace(place)}.</b> : unplaced}
        </span>
      }
      xLabel="Levels, in the order of play"
      yLabel={calibrated ? 'Predicted difficulty' : 'Predicted rank'}
      height={170}
      sample={`${count}${pending > 0 ? `, ${formatNumber(pending)} still being scored` : ''}`}
      legend={[
        { label: 'Published levels', color: LEVELS },
        { label: 'This draft', color: DRAFT, dashes: '5 3' },
      ]}
      footer={
        <div className="flex flex-col gap-2 text-muted">
          <p>
            {calibrated
              ? `Difficulty is the share of ${population === 'simulated' ? 'simulated ' : ''}first attempts not solved cleanly. Four levels in five fall within their range.`
              : `It is only a rank until ${MIN_CALIBRATION_LEVELS} levels have had ${MIN_PLAYERS} players each.`}
          </p>
          <PredictionRecord record={record} population={population} />
        </div>
      }
    >
      <LineChart data={shown} margin={{ ...CHART.margin, right: 24 }}>
        <CartesianGrid {...CHART.grid} />
        <XAxis {...CHART.xAxis} dataKey="level" minTickGap={24} />
        <YAxis
          {...CHART.yAxis}
          tickFormatter={format}
          allowDecimals={calibrated}
          domain={[0, calibrated ? 1 : 'auto']}
        />
        <Tooltip {...CHART.tooltip} formatter={(value) => format(Number(value))} />
        {place?.difficulty && (
          <ReferenceArea y1={place.difficulty.low} y2={place.difficulty.high} fill={DRAFT} fillOpacity={0.15} />
        )}
        <Line
          {...CHART.line}
          name={calibrated ? 'Predicted difficulty' : 'Predicted rank'}
          dataKey={calibrated ? 'predicted' : 'rank'}
          stroke={LEVELS}
          dot={{ r: 2 }}
        />
        {place && (
          <ReferenceLine y={height} stroke={DRAFT} strokeWidth={2} strokeDasharray="5 3" ifOverflow="extendDomain" />
        )}
        {place && items.some(({ level }) => level === id) && <ReferenceDot x={id} y={height} r={5} fill={DRAFT} />}
      </LineChart>
    </ChartFrame>
  );
}

/** The game's levels by predicted difficulty, with a draft among them. Most edits need not draw it again. */
export const Curve = memo(function Curve(props: CurveProps): ReactNode {
  return (
    <Loaded query={useGamePredictions()}>{(predictions) => <Chart {...props} predictions={predictions} />}</Loaded>
  );
});
