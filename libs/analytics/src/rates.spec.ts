import fc from 'fast-check';
import { clusteredMean, clusteredRate, clusteredShare, rateDifference, share, wilson } from './rates';

const near = (value) => expect.closeTo(value, 4);
const tally = fc
  .integer({ min: 1, max: 5000 })
  .chain((trials) => fc.record({ trials: fc.constant(trials), successes: fc.integer({ min: 0, max: trials }) }));
const sum = (units, key) => units.reduce((total, unit) => total + unit[key], 0);

describe('wilson', () => {
  it.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [29, 29, 0.883, 1],
  ])("gives Newcombe's interval for %i of %i", (successes, n, low, high) => {
    expect(wilson(successes, n)).toEqual({ low: near(low), high: near(high) });
  });

  it('knows nothing from no trials', () => {
    expect(share(0, 0)).toEqual({ value: null, n: 0, low: 0, high: 1 });
  });

  it.each([
    [3, 2],
    [-1, 2],
    [NaN, 2],
    [1, Infinity],
  ])('refuses %d of %d', (successes, n) => {
    expect(() => wilson(successes, n)).toThrow(RangeError);
  });

  it('holds the rate, stays within 0 to 1, mirrors for failures and narrows with more trials', () => {
    fc.assert(
      fc.property(tally, ({ successes, trials }) => {
        const { low, high } = wilson(successes, trials);
        const bounds = [0, low, successes / trials, high, 1];
        expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
        expect(wilson(trials - successes, trials).high).toBeCloseTo(1 - low, 12);
        const larger = wilson(successes * 4, trials * 4);
        expect(larger.high - larger.low).toBeLessThan(high - low);
      }),
    );
  });
});

describe('clusteredRate', () => {
  it('widens the interval when players differ', () => {
    // R = 1/2, SE = √(4/3 · 100) / 40, so the effective size is R(1 − R) / SE² = 3.
    const units = [10, 10, 0, 0].map((successes) => ({ successes, trials: 10 }));
    const { low, high } = wilson(1.5, 3);
    expect(clusteredRate(units)).toEqual({ rate: 0.5, standardError: near(0.28868), low: near(low), high: near(high) });
  });

  it('does not narrow it when players agree', () => {
    const units = Array(4).fill({ successes: 5, trials: 10 });
    expect(clusteredRate(units)).toEqual({ rate: 0.5, standardError: 0, ...wilson(20, 40) });
  });

  it('counts players, not rows, at 0, at 1 and for one player', () => {
    expect(clusteredRate(Array(20).fill({ successes: 0, trials: 7 }))).toMatchObject(wilson(0, 20));
    expect(clusteredRate(Array(29).fill({ successes: 7, trials: 7 }))).toMatchObject(wilson(29, 29));
    expect(clusteredRate([{ successes: 30, trials: 100 }])).toMatchObject({ rate: 0.3, ...wilson(0.3, 1) });
  });

  it('leaves out players with no trials', () => {
    const idle = { successes: 0, trials: 0 };
    expect(clusteredShare([idle])).toEqual({ value: null, n: 0, players: 0, low: 0, high: 1 });
    fc.assert(
      fc.property(fc.array(tally), (units) => {
        expect(clusteredShare([...units, idle])).toEqual(clusteredShare(units));
      }),
    );
  });

  it("is never narrower than Wilson's on the pooled rows", () => {
    fc.assert(
      fc.property(fc.array(tally, { minLength: 1 }), (units) => {
        const pooled = wilson(sum(units, 'successes'), sum(units, 'trials'));
        const { low, high } = clusteredRate(units);
        expect(low).toBeLessThanOrEqual(pooled.low + 1e-12);
        expect(high).toBeGreaterThanOrEqual(pooled.high - 1e-12);
      }),
    );
  });
});

describe('rateDifference', () => {
  it("gives Newcombe's interval for 56/70 − 48/80", () => {
    expect(rateDifference({ successes: 56, trials: 70 }, { successes: 48, trials: 80 })).toEqual({
      difference: near(0.2),
      low: near(0.0524),
      high: near(0.3339),
    });
  });

  it('knows nothing when a side has no trials', () => {
    expect(rateDifference({ successes: 0, trials: 0 }, { successes: 1, trials: 2 })).toMatchObject({
      low: -1,
      high: 1,
    });
  });

  it('changes sign when the rates change places', () => {
    fc.assert(
      fc.property(tally, tally, (a, b) => {
        expect(rateDifference(a, b).low).toBeCloseTo(-rateDifference(b, a).high, 12);
      }),
    );
  });
});

test('a clustered mean has the normal interval, and a bound above when nothing happened', () => {
  const units = [1, 2, 6].map((sum) => ({ sum, count: 2 }));
  // The residuals are -2, -1 and 3, so the error is √(3 / 2 × 14) / 6.
  expect(clusteredMean(units)).toEqual({ value: 1.5, n: 6, players: 3, low: near(0.00305), high: near(2.99695) });
  expect(clusteredMean(Array(20).fill({ sum: 0, count: 3 }))).toMatchObject({ low: 0, high: near(0.1611) });
  expect(clusteredMean([{ sum: 4, count: 2 }])).toEqual({ value: 2, n: 2, players: 1 });
});
