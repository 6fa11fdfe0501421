import { seededRandom } from '#game/random';
import { calibrate, placeScore } from './calibration';
import { spearman } from './correlation';

const shareAt = (odds: number) => 1 / (1 + Math.exp(-odds));
const onLine = (score: number, players = 1e9) => ({ score, players, difficulty: shareAt(score / 2 - 2) });
const upTo = (count: number) => [...Array(count).keys()];

it('gives only a rank until 30 players have played ten levels', () => {
  const calibration = calibrate([...upTo(9).map((score) => onLine(score, 30)), onLine(9, 29)]);
  expect(calibration).toMatchObject({ played: 9, fit: null });
  expect([-1, 0, 3.5, 20].map((score) => placeScore(calibration, score))).toEqual(
    [1, 1, 5, 11].map((rank) => ({ rank, difficulty: null })),
  );
  expect(calibrate(upTo(10).map((score) => onLine(score, 30))).fit).not.toBeNull();
});

it('finds the line that the levels lie on, whatever the levels that few have played say', () => {
  const calibration = calibrate([...upTo(10).map((score) => onLine(score)), { score: 0, players: 5, difficulty: 1 }]);
  expect(placeScore(calibration, 4).difficulty).toEqual({
    value: expect.closeTo(0.5),
    low: expect.closeTo(0.5),
    high: expect.closeTo(0.5),
  });
  expect(placeScore(calibration, 12).difficulty.value).toBeCloseTo(shareAt(4));
});

it('never says that a higher score is easier, and copes with equal scores and with levels that all fail', () => {
  const backwards = calibrate(upTo(10).map((score) => ({ score, players: 30, difficulty: 1 - score / 9 })));
  const level = calibrate(upTo(10).map((index) => ({ score: 3, players: 30, difficulty: index / 9 })));
  for (const { fit } of [backwards, level]) {
    expect(fit).toEqual({ slope: 0, intercept: expect.closeTo(0), margin: expect.any(Number) });
    expect(fit.margin).toBeGreaterThan(2);
  }
});

it("holds about four new levels in five within their range, from ten levels' errors", () => {
  const random = seededRandom(1);
  const draw = () => {
    const score = 8 * random.next();
    return { score, players: 1000, difficulty: shareAt(score / 2 - 2 + 2 * (random.next() - random.next())) };
  };
  const held = upTo(1000).filter(() => {
    const { score, difficulty } = draw();
    const { low, high } = placeScore(calibrate(upTo(10).map(draw)), score).difficulty;
    return low <= difficulty && difficulty <= high;
  });
  expect(held.length).toBeGreaterThan(770);
  expect(held.length).toBeLessThan(860);
});

describe('spearman', () => {
  const of = (xs: number[], ys: number[]) => spearman(xs.map((x, index) => [x, ys[index]]));

  it('is 1 − 6Σd² / n(n² − 1) without ties, within an interval from Fisher’s z', () => {
    const { value, low, high } = of(upTo(10), [1, 0, 3, 2, 5, 4, 7, 6, 9, 8]);
    expect(value).toBeCloseTo(1 - 60 / 990, 10);
    expect([low, high]).toEqual([expect.closeTo(0.688, 2), expect.closeTo(0.99, 2)]);
  });

  it('gives ties their mean rank, infinite ones too', () => {
    expect(of([1, 2, Infinity, Infinity], [1, 2, 3, 4]).value).toBeCloseTo(Math.sqrt(0.9), 10);
  });

  it('is not certain of a perfect order of a few, and has no value where nothing varies', () => {
    expect(of(upTo(5), upTo(5))).toEqual({ value: 1, low: expect.closeTo(-0.22, 1), high: 1, n: 5 });
    expect(of([1, 1, 1, 1], upTo(4))).toEqual({ value: null, low: -1, high: 1, n: 4 });
    expect(spearman([])).toEqual({ value: null, low: -1, high: 1, n: 0 });
  });
});
