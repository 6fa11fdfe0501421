import { place, stoneLevel } from '../../../../test/support/wordplay';
import type { Placement } from './level';
import { predictLevel } from './predict';

const scoreOf = (placements: Placement[], letters = 'STONE') =>
  predictLevel(stoneLevel(1, { letters, placements })).score;
const STONE = place('STONE', 0, 0, 'across');

it('holds a rarer word, a word that nothing crosses and a larger wheel to be harder', () => {
  const usual = scoreOf([STONE, place('NOTE', 0, 3, 'down')]);
  expect(scoreOf([STONE, place('NOES', 0, 3, 'down')])).toBeGreaterThan(usual);
  expect(scoreOf([STONE, place('NOTE', 2, 3, 'down')])).toBeGreaterThan(usual);
  expect(scoreOf([STONE, place('NOTE', 0, 3, 'down')], 'STONER')).toBeGreaterThan(usual);
});
