import { boardFrom } from '../../../test/support/collapse';
import { predictLevel } from './predict';

const forecastOf = (diagram: string, merging = true) => predictLevel({ board: boardFrom(diagram, merging) }, () => {});

it('holds a board to be harder when two wrong merges can lose it', () => {
  const [safe, risky] = [false, true].map((merging) => forecastOf('R.R/B.B/Y.Y', merging));
  expect([safe.baseline, risky.baseline]).toEqual([3, 3]);
  expect(risky.score).toBeGreaterThan(safe.score);
});

it('scores a board that cannot be cleared, with no baseline', () => {
  const { score, baseline } = forecastOf('R#R/.#./.#.');
  expect([Number.isFinite(score), baseline]).toEqual([true, null]);
});
