import { median, medianInterval, quantile } from './quantiles';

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

it.each([
  [5, null],
  [6, { low: 1, high: 6 }],
  [20, { low: 6, high: 15 }],
  [100, { low: 40, high: 61 }],
])("the median's interval of 1 to %i is that of the binomial tables", (count, expected) => {
  expect(medianInterval(Array.from({ length: count }, (_, index) => count - index))).toEqual(expected);
});
