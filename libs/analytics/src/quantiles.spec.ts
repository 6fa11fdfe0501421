import { median, quantile } from './quantiles';

describe('quantile', () => {
  it.each([
    [0, 2],
    [0.25, 7.25],
    [0.5, 9.5],
    [1, 100],
  ])('interpolates at %d, in numeric order', (q, expected) => {
    expect(quantile([10, 9, 100, 2], q)).toBe(expected);
  });

  it('has no median for no values', () => {
    expect(median([])).toBeNull();
  });

  it('refuses a percentile', () => {
    expect(() => quantile([1], 99)).toThrow(RangeError);
  });
});
