import { Z } from './normal';

export type Pair = readonly [number, number];

/** A rank correlation over `n` pairs with its 95% interval. `value` is null when either side does not vary. */
export interface Correlation {
  value: number | null;
  low: number;
  high: number;
  n: number;
}

/** From 1. Equal values share the mean of their places. */
function ranks(values: readonly number[]): number[] {
  const places = new Map<number, { first: number; last: number }>();
  for (const [index, value] of Float64Array.from(values).sort().entries()) {
    places.set(value, { first: places.get(value)?.first ?? index, last: index });
  }
  return values.map((value) => {
    const { first = 0, last = 0 } = places.get(value) ?? {};
    return 1 + (first + last) / 2;
  });
}

/** Spearman's correlation, with Bonett and Wright's interval. Under four pairs that is all of −1 to 1. */
export function spearman(pairs: readonly Pair[]): Correlation {
  const n = pairs.length;
  const [xs, ys] = [ranks(pairs.map(([x]) => x)), ranks(pairs.map(([, y]) => y))];
  const middle = (n + 1) / 2;
  const product = (one: number[], other: number[]): number =>
    one.reduce((sum, rank, index) => sum + (rank - middle) * ((other[index] as number) - middle), 0);
  const spread = Math.sqrt(product(xs, xs) * product(ys, ys));
  const value = spread > 0 ? product(xs, ys) / spread : null;
  if (value === null || n < 4) return { value, low: -1, high: 1, n };
  // A perfect order would have an interval of no width, so it is given that of an order with one swap.
  const nearest = 1 - 12 / (n * (n * n - 1));
  const centre = Math.atanh(Math.max(-nearest, Math.min(nearest, value)));
  const reach = Z * Math.sqrt((1 + value ** 2 / 2) / (n - 3));
  return {
    value,
    low: Math.min(value, Math.tanh(centre - reach)),
    high: Math.max(value, Math.tanh(centre + reach)),
    n,
  };
}
