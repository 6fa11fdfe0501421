import { seededRandom } from '#game/random';
import { compareArms, playersPerArm, sampleRatio, verdictOf } from './experiments';

describe('compareArms', () => {
  const [control, other] = [
    { successes: 400, trials: 1000 },
    { successes: 460, trials: 1000 },
  ];

  it('gives the second arm less the first, with the worked interval', () => {
    const { difference, low, high } = compareArms(control, other, { plannedPlayers: 2000 });
    expect(difference).toBeCloseTo(0.06, 10);
    expect(low).toBeCloseTo(-0.00708, 5);
    expect(high).toBeCloseTo(0.12708, 5);
  });

  it('is wider when several arms share the chance of a false winner', () => {
    // The same formula, worked at α = 0.025.
    expect(compareArms(control, other, { plannedPlayers: 2000, comparisons: 2 }).high).toBeCloseTo(0.13247, 5);
  });

  it('is never certain, and never passes 1, where every player of an arm did the same', () => {
    const [none, all] = [0, 40].map((successes) => ({ successes, trials: 40 }));
    const plan = { plannedPlayers: 80 };
    expect(compareArms(none, none, plan)).toEqual({
      difference: 0,
      low: expect.closeTo(-0.074, 3),
      high: expect.closeTo(0.074, 3),
    });
    expect(compareArms(none, all, plan)).toEqual({ difference: 1, low: expect.closeTo(0.926, 3), high: 1 });
  });

  it('claims nothing about an empty arm, and refuses what is no tally or plan', () => {
    const plan = { plannedPlayers: 100 };
    expect(compareArms(control, { successes: 0, trials: 0 }, plan)).toEqual({ difference: 0, low: -1, high: 1 });
    expect(() => compareArms(control, { successes: 3, trials: 2 }, plan)).toThrow(RangeError);
    expect(() => compareArms(control, other, { plannedPlayers: 0 })).toThrow(RangeError);
  });
});

describe('sampleRatio', () => {
  it('gives the worked value', () => expect(sampleRatio([5200, 4800]).p).toBeCloseTo(6.334e-5, 8));
  it('follows weights', () => expect(sampleRatio([900, 100], [9, 1]).p).toBeCloseTo(1, 10));
  // With two degrees of freedom the tail is exp(−χ² / 2), and here χ² is 8.
  it('takes more arms', () => expect(sampleRatio([120, 100, 80]).p).toBeCloseTo(Math.exp(-4), 8));
  it('finds nothing wrong with nobody', () => expect(sampleRatio([0, 0]).p).toBe(1));
  it.each([[[1]], [[1, -1]], [[1, 2], [1]], [[1, NaN]]])('refuses %j', (...given: any[]) => {
    expect(() => sampleRatio(given[0], Array.isArray(given[1]) ? given[1] : undefined)).toThrow(RangeError);
  });
});

describe('experiments that are looked at 50 times', () => {
  const LOOKS = 50;
  function winners(rates: [number, number], perArm: number, experiments: number) {
    const random = seededRandom(18);
    const verdicts = Array.from({ length: experiments }, () => {
      const arms = rates.map(() => ({ successes: 0, trials: 0 }));
      for (let look = 1; look <= LOOKS; look++) {
        arms.forEach((arm, index) => {
          for (; arm.trials < (perArm * look) / LOOKS; arm.trials++) arm.successes += +random.chance(rates[index]);
        });
        const interval = compareArms(arms[0], arms[1], { plannedPlayers: 2 * perArm });
        const verdict = verdictOf({ ratio: 1, players: arms[0].trials, interval, complete: look === LOOKS });
        if (verdict === 'better' || verdict === 'worse') return verdict;
      }
      return null;
    });
    return verdicts.filter(Boolean);
  }

  it('name a winner in at most 5% of 1,000 whose arms are the same', () => {
    expect(winners([0.4, 0.4], 1000, 1000).length).toBeLessThanOrEqual(50);
  });

  it('find a real effect at least four times in five, with the players that the plan asks for', () => {
    const { fixed, sequential } = playersPerArm({ difference: 0.05, variances: [0.4 * 0.6, 0.45 * 0.55] });
    expect([fixed, sequential]).toEqual([1531, 2931]);
    expect(winners([0.4, 0.45], sequential, 200).filter((each) => each === 'better').length).toBeGreaterThan(160);
  });
});

it.each([
  ['sample-ratio-mismatch', { ratio: 0.0009, players: 2 }],
  ['too-few-players', { players: 29, interval: { low: 0.1, high: 0.9 } }],
  ['better', { interval: { low: 0.01, high: 0.2 } }],
  ['worse', { interval: { low: -0.2, high: -0.01 }, complete: true }],
  ['running', {}],
  ['no-clear-difference', { complete: true }],
])('gives the verdict %s', (verdict, standing) => {
  expect(verdictOf({ ratio: 0.001, players: 30, interval: { low: 0, high: 0 }, complete: false, ...standing })).toBe(
    verdict,
  );
});
