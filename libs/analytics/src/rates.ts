import { checkTally } from './check-tally';
import { Z } from './normal';

export interface Interval {
  low: number;
  high: number;
}

export interface Tally {
  readonly successes: number;
  readonly trials: number;
}

export interface ClusteredRate extends Interval {
  rate: number;
  standardError: number;
}

/** A share with its denominator and interval. `value` is null when nothing was counted. */
export interface Share extends Interval {
  value: number | null;
  n: number;
}

function wilsonAround(rate: number, n: number): Interval {
  const weight = (Z * Z) / n;
  const centre = (rate + weight / 2) / (1 + weight);
  const reach = (Z * Math.sqrt((rate * (1 - rate)) / n + weight / (4 * n))) / (1 + weight);
  // The ends are set outright, since rounding would leave them a hair short of 0 and 1.
  return { low: rate === 0 ? 0 : centre - reach, high: rate === 1 ? 1 : centre + reach };
}

/** Wilson's 95% score interval. With no trials it is all of 0 to 1. */
export function wilson(successes: number, n: number): Interval {
  checkTally(successes, n);
  return n === 0 ? { low: 0, high: 1 } : wilsonAround(successes / n, n);
}

/** For rows that are independent, such as one for each player. */
export function share(successes: number, n: number): Share {
  return { value: n === 0 ? null : successes / n, n, ...wilson(successes, n) };
}

/** The standard error of a ratio of totals, from the summed squares of each player's distance from what it predicts. */
function clusteredError(squares: number, players: number, rows: number): number {
  return Math.sqrt((players / (players - 1)) * squares) / rows;
}

/**
 * A rate over players who each contribute many rows, with a `Tally` for each player. The interval is Wilson's at the
 * sample size that independent rows would need to be as uncertain. Players with no trials count for nothing.
 */
export function clusteredRate(units: readonly Tally[]): ClusteredRate {
  let [successes, trials, players] = [0, 0, 0];
  for (const unit of units) {
    checkTally(unit.successes, unit.trials);
    successes += unit.successes;
    trials += unit.trials;
    if (unit.trials > 0) players += 1;
  }
  if (players === 0) return { rate: 0, standardError: 0, low: 0, high: 1 };

  const rate = successes / trials;
  if (players === 1 || rate === 0 || rate === 1) return { rate, standardError: 0, ...wilsonAround(rate, players) };

  const squares = units.reduce((sum, unit) => sum + (unit.successes - rate * unit.trials) ** 2, 0);
  const standardError = clusteredError(squares, players, trials);
  const designEffect = Math.max(1, standardError ** 2 / ((rate * (1 - rate)) / trials));
  return { rate, standardError, ...wilsonAround(rate, trials / designEffect) };
}

/** `clusteredRate` in the form of a `Share`. */
export function clusteredShare(units: readonly Tally[]): Share & { players: number } {
  const { rate, low, high } = clusteredRate(units);
  const n = units.reduce((sum, unit) => sum + unit.trials, 0);
  return { value: n === 0 ? null : rate, n, low, high, players: units.filter((unit) => unit.trials > 0).length };
}

type ClusteredMean = Omit<Share, keyof Interval> & Partial<Interval> & { players: number };

/**
 * A mean of amounts that are never negative, over players who each contribute many rows. It may pass 1, so its interval
 * is the normal one, with the clustered error. One player gives no interval, and all zeros give Wilson's.
 */
export function clusteredMean(units: readonly { readonly sum: number; readonly count: number }[]): ClusteredMean {
  return clusteredMeanOf(
    Float64Array.from(units, ({ sum }) => sum),
    Float64Array.from(units, ({ count }) => count),
  );
}

/** `clusteredMean` from each player's sum and count, for a caller that has millions of them. */
export function clusteredMeanOf(sums: Float64Array, counts: Float64Array): ClusteredMean {
  let [total, n, players] = [0, 0, 0];
  for (let unit = 0; unit < sums.length; unit++) {
    total += sums[unit] as number;
    n += counts[unit] as number;
    if ((counts[unit] as number) > 0) players += 1;
  }
  if (n === 0) return { value: null, n, players };
  const value = total / n;
  if (value === 0) return { value, n, players, ...wilson(0, players) };
  if (players < 2) return { value, n, players };
  let squares = 0;
  for (let unit = 0; unit < sums.length; unit++) {
    squares += ((sums[unit] as number) - value * (counts[unit] as number)) ** 2;
  }
  const reach = Z * clusteredError(squares, players, n);
  return { value, n, players, low: Math.max(0, value - reach), high: value + reach };
}

/** The first rate minus the second, from independent samples, with Newcombe's hybrid score interval. */
export function rateDifference(first: Tally, second: Tally): Interval & { difference: number } {
  if (first.trials === 0 || second.trials === 0) return { difference: 0, low: -1, high: 1 };
  const estimate = ({ successes, trials }: Tally): Estimate => ({
    value: successes / trials,
    ...wilson(successes, trials),
  });
  return differenceOf(estimate(first), estimate(second));
}

export interface Estimate extends Interval {
  value: number;
}

/** Newcombe's interval from two estimates that have their own intervals already, clustered or not. */
export function differenceOf(first: Estimate, second: Estimate): Interval & { difference: number } {
  const difference = first.value - second.value;
  return {
    difference,
    low: difference - Math.hypot(first.value - first.low, second.high - second.value),
    high: difference + Math.hypot(first.high - first.value, second.value - second.low),
  };
}
