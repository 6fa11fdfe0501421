/** Distances closer than this are a tie: 0.5 − 0.4 and 0.6 − 0.5 must not differ by rounding. */
const TIE = 1e-12;

export interface SweepPoint {
  readonly threshold: number;
  readonly value: number | null;
}

/**
 * The point of a sweep nearest the target. The curve need not be monotonic. A tie goes to the threshold nearest the
 * current one, so to the current one itself when it is among them. Null when nothing was measured.
 */
export function chooseThreshold<Point extends SweepPoint>(
  curve: readonly Point[],
  target: number,
  current: number,
): Point | null {
  const measured = curve.flatMap((point) =>
    point.value === null ? [] : { point, miss: Math.abs(point.value - target) },
  );
  const least = measured.reduce((smallest, { miss }) => Math.min(smallest, miss), Infinity);
  const step = (point: Point): number => Math.abs(point.threshold - current);
  const tied = measured.filter(({ miss }) => miss - least <= TIE).map(({ point }) => point);
  return tied.sort((a, b) => step(a) - step(b) || a.threshold - b.threshold)[0] ?? null;
}
