import { MIN_PLAYERS } from '#analytics/confidence';
import { betweenRates, compareEstimates, type Difference, type Plan } from '#analytics/experiments';
import type { Moments } from '#analytics/moments';
import { Z } from '#analytics/normal';
import { wilson } from '#analytics/rates';
import type { Measure } from '#protocol/figures';
import type { Metric } from './metrics';

export function measureOf(total: Moments, { unit }: Metric): Measure {
  const [estimate, size] = [total.estimate(), { n: total.count, players: total.units }];
  if (!estimate) return { value: null, ...size };
  const { value, standardError } = estimate;
  if (unit === 'share') return { value, ...size, ...wilson(total.sum, total.count) };
  return { value, ...size, low: Math.max(0, value - Z * standardError), high: value + Z * standardError };
}

/** Null with too few players. */
export function difference(control: Moments, arm: Moments, plan: Plan, { unit }: Metric): Difference | null {
  const [first, second] = [control.estimate(), arm.estimate()];
  if (!first || !second || Math.min(first.players, second.players) < MIN_PLAYERS) return null;
  const found = compareEstimates(first, second, plan);
  return unit === 'share' ? betweenRates(found) : found;
}
