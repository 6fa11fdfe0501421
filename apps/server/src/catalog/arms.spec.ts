import { sampleRatio } from '#analytics/index';
import { armIndex } from './arms';

const split = (id: string, share: number, ...weights: number[]) => ({
  id,
  share,
  arms: weights.map((weight) => ({ weight })),
});
const streams = Array.from({ length: 5000 }, (_, player) => `game-${player}`);
const sizes = (of: number[], count: number) =>
  Array.from({ length: count }, (_, value) => of.filter((each) => each === value).length);

it('assigns as it always has, so that an upgrade moves nobody', () => {
  expect(streams.slice(0, 12).map((stream) => armIndex(split('1', 0.8, 1, 2), stream))).toEqual([
    1, 1, 1, 0, -1, 1, 1, 1, 1, 0, 0, 1,
  ]);
});

it('follows the share and the weights', () => {
  const arms = streams.map((stream) => 1 + armIndex(split('1', 0.4, 1, 3), stream));
  expect(sampleRatio(sizes(arms, 3), [6, 1, 3]).p).toBeGreaterThan(0.05);
});

it('draws afresh for each experiment', () => {
  const pairs = streams.map(
    (stream) => 2 * armIndex(split('1', 1, 1, 1), stream) + armIndex(split('2', 1, 1, 1), stream),
  );
  expect(sampleRatio(sizes(pairs, 4)).p).toBeGreaterThan(0.05);
});
