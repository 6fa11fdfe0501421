import fc from 'fast-check';
import { histogram, meanOf } from './distribution';

const barsOf = (counts, scale = 1) => histogram([{ name: 'points', counts: new Map(counts) }], scale);

test('values that come in steps get a bar for each step', () => {
  const bars = barsOf(
    Object.entries({ 0: 4, 30: 2, 90: 1 }).map((pair) => pair.map(Number)),
    10,
  );
  expect(bars.map(({ label, value }) => `${label}: ${value}`)).toEqual(['0: 4', '3: 2', '6: 0', '9: 1']);
});

test('any values fall in exactly one of a few bars', () => {
  const anyValues = fc.uniqueArray(fc.nat({ max: 400_000 }), { minLength: 1 });
  const property = fc.property(anyValues, (values) => {
    const bars = barsOf(values.map((value) => [value, 1]));
    expect(bars.length).toBeLessThanOrEqual(24);
    expect(bars.reduce((sum, { value }) => sum + value, 0)).toBe(values.length);
  });
  fc.assert(property);
});

test('a mean has its interval', () => {
  const { value, low, high } = meanOf(
    new Map([
      [100, 50],
      [200, 50],
    ]),
    10,
  );
  expect([value, low, high]).toEqual([15, expect.closeTo(14.015, 3), expect.closeTo(15.985, 3)]);
});
