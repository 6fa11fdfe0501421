/** Whole numbers as `[first, last]` runs: ascending, and neither overlapping nor touching. */
export type Ranges = readonly (readonly [first: number, last: number])[];

/** The first run that ends at `number` or later. */
function runFrom(ranges: Ranges, number: number): Ranges[number] | undefined {
  let low = 0;
  let high = ranges.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ranges[middle] as Ranges[number])[1] < number) low = middle + 1;
    else high = middle;
  }
  return ranges[low];
}

export function runHolding(ranges: Ranges, number: number): Ranges[number] | null {
  const run = runFrom(ranges, number);
  return run && run[0] <= number ? run : null;
}

export function inRanges(ranges: Ranges, number: number): boolean {
  return runHolding(ranges, number) !== null;
}

/** The union of any runs, in any order. */
export function mergeRanges(runs: Ranges): Ranges {
  const merged: [number, number][] = [];
  for (const [first, last] of runs.toSorted((one, other) => one[0] - other[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

export function countInRanges(ranges: Ranges): number {
  return ranges.reduce((count, [first, last]) => count + last - first + 1, 0);
}
