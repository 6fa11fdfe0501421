import type { UseQueryResult } from '@tanstack/react-query';
import { placeScore, type Placing } from '#analytics/calibration';
import { getPredictions } from '#protocol/predictions';
import type { ResponseOf } from '#protocol/route';
import { useApi } from '@/data/api';
import { REFRESH_MS, useScope } from '@/reports/scope';
import { formatNumber, formatPercent } from '@/ui/format';

export type Predictions = ResponseOf<typeof getPredictions>;
export type Place = Placing & { readonly among: number };

export function useGamePredictions(): UseQueryResult<Predictions> {
  const { game, filter } = useScope();
  const request = { params: { game }, query: filter };
  const pending = useApi(getPredictions, request).data?.pending ?? 0;
  return useApi(getPredictions, request, { refetchInterval: pending > 0 && REFRESH_MS });
}

/** Where a draft stands among the game's levels, leaving out the one that it replaces. */
export function placeDraft({ items, calibration }: Predictions, id: string, score: number): Place | null {
  if (!calibration) return null;
  const replaced = calibration.scores.indexOf(items.find(({ level }) => level === id)?.score ?? NaN);
  const scores = calibration.scores.filter((_, index) => index !== replaced);
  return { ...placeScore({ ...calibration, scores }, score), among: scores.length + 1 };
}

export function describePlace({ rank, among, difficulty }: Place): string {
  const ranked = `rank ${formatNumber(rank)} of ${formatNumber(among)}, from the easiest`;
  if (!difficulty) return ranked;
  const { value, low, high } = difficulty;
  return `${formatPercent(value)} (${formatPercent(low)} to ${formatPercent(high)}), ${ranked}`;
}
