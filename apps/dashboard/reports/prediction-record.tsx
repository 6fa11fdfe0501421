import type { ReactNode } from 'react';
import { MIN_PLAYERS } from '#analytics/confidence';
import type { Population } from '#game/game';
import type { PredictionRecord as Tested } from '#protocol/predictions';
import { plural } from '@/ui/format';
import { PLAY_NAMES } from './format';

/** Fewer levels give an interval of all −1 to 1. */
const MIN_LEVELS = 4;

const decimal = (value: number): string => value.toFixed(2).replace('-', '−');

function Correlation({ value, low, high }: Tested['predictor']): ReactNode {
  if (value === null) return '– (nothing varies)';
  return (
    <span className="whitespace-nowrap tabular-nums">
      <strong className="font-semibold text-ink">{decimal(value)}</strong> ({decimal(low)} to {decimal(high)})
    </span>
  );
}

/** How well the predictor has ranked this game's levels, beside the baseline. It belongs wherever a prediction is shown. */
export function PredictionRecord({ record, population }: { record: Tested; population: Population }): ReactNode {
  const { predictor, baseline, baselineName } = record;
  if (predictor.n < MIN_LEVELS) {
    return (
      <p className="text-sm text-muted">
        The predictor has no record on this game yet. That takes {MIN_LEVELS} levels with {MIN_PLAYERS} players each,
        and there {predictor.n === 1 ? 'is' : 'are'} {predictor.n || 'none'} in {PLAY_NAMES[population]}.
      </p>
    );
  }
  return (
    <p className="text-sm text-muted">
      Record on this game, against {PLAY_NAMES[population]} of {plural(predictor.n, 'level')}: the predictor ranks them
      at <Correlation {...predictor} />, and {baselineName} at <Correlation {...baseline} />. These are Spearman’s
      correlations, where 1 is the right order and 0 is chance.
    </p>
  );
}
