import type { Bar, Measure } from '#protocol/figures';
import { matchesWith } from './slice';

const MOST_BINS = 22;
const Z_95 = 1.96;

/** How many matches have each value. */
export type Counts = ReadonlyMap<number, number>;

/** One counter over a sample. */
export interface Series {
  readonly name: string;
  readonly label: string;
  readonly scale: number;
  readonly counts: Counts;
}

export function countOf(counts: Counts, admits: (value: number) => boolean = () => true): number {
  let matches = 0;
  for (const [value, count] of counts) if (admits(value)) matches += count;
  return matches;
}

export function sumOf(counts: Counts, term: (value: number) => number = (value) => value): number {
  let sum = 0;
  for (const [value, count] of counts) sum += term(value) * count;
  return sum;
}

const greatestCommonDivisor = (a: number, b: number): number => (b === 0 ? a : greatestCommonDivisor(b, a % b));

/** 1, 2, 5, 10, 20… times `step`. */
function binWidth(span: number, step: number): number {
  for (let power = 1; ; power *= 10) {
    const fitting = [1, 2, 5].map((factor) => factor * power * step).find((width) => span / width < MOST_BINS);
    if (fitting) return fitting;
  }
}

/**
 * Bars over bins that the series share. A bin is a whole number of the steps in which the values come, so no bar is
 * empty merely because no match could fall in it, and 0 always has a bar to itself.
 */
export function histogram(series: readonly Series[], scale = 1): Bar[] {
  const values = series.flatMap(({ counts }) => [...counts.keys()]);
  if (values.length === 0) return [];
  const step = values.reduce(greatestCommonDivisor) || 1;
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const width = binWidth(most - least, step);

  const bars: Bar[] = [];
  for (let max = Math.ceil(least / width) * width; max < most + width; max += width) {
    const min = Math.max(0, max - width + step);
    const label = min === max ? `${max / scale}` : `${min / scale}–${max / scale}`;
    for (const { name, counts, label: legend } of series) {
      const value = countOf(counts, (each) => each >= min && each <= max);
      bars.push({
        label,
        value,
        series: series.length > 1 ? legend : undefined,
        slice: value > 0 ? matchesWith(name, min, max) : undefined,
      });
    }
  }
  return bars;
}

/** With the normal 95% interval, from two matches up. */
export function meanOf(counts: Counts, scale = 1): Measure {
  const n = countOf(counts);
  if (n === 0) return { value: null, n };
  const mean = sumOf(counts) / n;
  if (n === 1) return { value: mean / scale, n };
  const reach = Z_95 * Math.sqrt(sumOf(counts, (value) => (value - mean) ** 2) / (n - 1) / n);
  return { value: mean / scale, n, low: Math.max(0, mean - reach) / scale, high: (mean + reach) / scale };
}
