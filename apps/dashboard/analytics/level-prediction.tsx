import type { ReactNode } from 'react';
import { MIN_CALIBRATION_LEVELS } from '#analytics/calibration';
import { MIN_PLAYERS } from '#analytics/confidence';
import { getPredictions, type LevelPrediction as Row } from '#protocol/predictions';
import { Current } from '@/reports/answered';
import { formatValue, PLAY_NAMES } from '@/reports/format';
import { FigureStat } from '@/reports/measured';
import { PredictionRecord } from '@/reports/prediction-record';
import { SLOW_REFRESH_MS, useLive, useScope } from '@/reports/scope';
import { Card, Stat } from '@/ui/card';
import { formatDate, formatNumber, plural } from '@/ui/format';

const NONE = <span className="text-muted">–</span>;

function rangeOf({ predictedLow, predictedHigh }: Pick<Row, 'predictedLow' | 'predictedHigh'>): string {
  return `${formatValue(predictedLow, 'share')}–${formatValue(predictedHigh, 'share')} for four levels in five`;
}

function WhenPublished({ published }: Pick<Row, 'published'>): ReactNode {
  const label = 'Predicted when published';
  if (!published) return <Stat label={label} value={NONE} hint="None was stored with this layout" />;
  const { at, score, predicted } = published;
  if (predicted !== null) {
    const hint = `${rangeOf(published)} · from play by people up to ${formatDate(at)}`;
    return <Stat label={label} value={formatValue(predicted, 'share')} hint={hint} />;
  }
  const value = score === null ? NONE : `Score ${score.toFixed(2)}`;
  return <Stat label={label} value={value} hint={`${formatDate(at)}, before people’s play had calibrated the game`} />;
}

function Figures({ row, scored }: { row: Row; scored: number }): ReactNode {
  const plays = PLAY_NAMES[useScope().filter.population];
  const { score, rank, predicted, difficulty: value, players: n, low, high, slice } = row;
  const label = `Seen in ${plays}`;
  return (
    <div className="grid grid-cols-2 gap-x-6 gap-y-4 *:row-span-3 *:grid *:grid-rows-subgrid *:gap-y-0 md:grid-cols-4">
      <Stat
        label="Predicted rank"
        value={rank === null ? NONE : `${formatNumber(rank)} of ${formatNumber(scored)}`}
        hint={
          rank === null ? 'It has no score' : `From the easiest${score === null ? '' : ` · score ${score.toFixed(2)}`}`
        }
      />
      <WhenPublished published={row.published} />
      <Stat
        label="Predicted now"
        value={predicted === null ? NONE : formatValue(predicted, 'share')}
        hint={
          predicted === null
            ? `Takes ${MIN_CALIBRATION_LEVELS} levels with ${MIN_PLAYERS} players each`
            : `${rangeOf(row)} · from ${plays}`
        }
      />
      <FigureStat figure={{ key: 'seen', label, unit: 'share', of: 'first attempts', value, n, low, high, slice }} />
    </div>
  );
}

/** What was expected of a level, beside what its players did. */
export function LevelPrediction({ id }: { id: string }): ReactNode {
  const { game, filter } = useScope();
  const query = useLive(getPredictions, { params: { game }, query: filter }, SLOW_REFRESH_MS);
  // As in a puzzle that lists no legal moves.
  if (query.data?.pending === 0 && query.data.items.every(({ rank }) => rank === null)) return null;
  return (
    <Card
      title="Predicted difficulty"
      description="The share of first attempts that should fail, judged from the layout alone."
    >
      <Current query={query} label="Scoring the levels">
        {({ items, pending, record, population }) => {
          const row = items.find(({ level }) => level === id);
          return (
            <div className="flex flex-col gap-4">
              {row && <Figures row={row} scored={items.filter(({ rank }) => rank !== null).length} />}
              {pending > 0 && (
                <p className="text-sm text-muted">
                  Still scoring {plural(pending, 'level')}, so these figures will move.
                </p>
              )}
              <PredictionRecord record={record} population={population} />
            </div>
          );
        }}
      </Current>
    </Card>
  );
}
