import { Z } from './normal';
import type { Interval } from './rates';

/** Interpolates between neighbouring values, as spreadsheets and R do by default. Null for no values. */
export function quantile(values: readonly number[], q: number): number | null {
  if (!(q >= 0 && q <= 1)) throw new RangeError(`Expected a quantile from 0 to 1, got ${q}.`);
  const sorted = Float64Array.from(values).sort();
  const rank = (sorted.length - 1) * q;
  const [below, above] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  return below === undefined || above === undefined ? null : below + (above - below) * (rank % 1);
}

export function median(values: readonly number[]): number | null {
  return quantile(values, 0.5);
}

/** The 95% interval of the median, between two of the values, whatever their distribution. Null for fewer than six. */
export function medianInterval(values: readonly number[]): Interval | null {
  const sorted = Float64Array.from(values).sort();
  // How many values lie below the median is binomial; this is its normal approximation, corrected for continuity.
  const rank = Math.floor((sorted.length + 1 - Z * Math.sqrt(sorted.length)) / 2);
  const [low, high] = [sorted[rank - 1], sorted[sorted.length - rank]];
  return low === undefined || high === undefined ? null : { low, high };
}
