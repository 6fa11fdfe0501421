import { HOUR, SECOND } from '#game/time';
import { sitDown, stoneLevel } from '../../../test/support/wordplay';
import { analyse } from './analyse';
import type { Command } from './commands';

function analysed(mode: 'regular' | 'bonus', moves: [seconds: number, move: string | Command][]) {
  const player = sitDown({ levels: [stoneLevel(7)], rules: { startingCoins: 5000 } });
  if (mode === 'bonus') player.solveLevels(1);
  const board = player.open({ mode });
  for (const [seconds, move] of moves) {
    player.table.now += seconds * SECOND;
    board.send(typeof move === 'string' ? { type: 'word', word: move } : move);
  }
  return analyse(player.table.steps(board.id));
}

const target = (row: number, col: number) => ({ type: 'target', row, col }) as const;

test('grades finds, misses and hints, and marks stalls', () => {
  const { steps, players, words } = analysed('regular', [
    [5, 'STONE'],
    [2, target(2, 4)],
    [3, 'TENS'],
    [3, 'TENS'],
    [2, 'NET'],
    [50, target(1, 0)],
    [4, 'SET'],
    [HOUR / SECOND, 'NOTE'],
    [1, 'TEN'],
  ]);
  expect(steps.map(({ kind, grade, stall }) => [kind, grade, stall])).toEqual([
    ['start', null, false],
    ['word', 'best', false],
    ['target', 'inaccuracy', false],
    ['miss', 'inaccuracy', false],
    ['miss', 'mistake', false],
    ['bonusWord', 'good', false],
    ['target', 'good', true],
    ['word', 'good', false],
    ['word', 'good', true],
    ['word', 'best', false],
  ]);
  expect([steps[0].value, steps[1].value, steps[9].value]).toEqual([0, expect.closeTo(5 / 12), 1]);
  expect(words.map(({ word, ms }) => [word, ms / SECOND])).toEqual([
    ['STONE', 5],
    ['SET', 64],
    ['NOTE', 300],
    ['TEN', 1],
  ]);
  expect(players).toMatchObject([{ typed: 4, bonusWords: 1, misses: 2, hints: 2, stalls: 2, playedMs: 370 * SECOND }]);
});

test('says which star was lost and why; the first loss is the blunder', () => {
  const { steps, lostStars } = analysed('bonus', [
    [1, target(2, 4)],
    [1, target(2, 5)],
    [1, 'NOTE'],
    [1, 'STONE'],
    [1, target(1, 0)],
    [1, target(2, 0)],
  ]);
  expect(lostStars).toMatchObject([
    { row: 2, col: 4, seq: 3, words: ['TEN'], hints: [{ seq: 1 }, { seq: 2 }] },
    { row: 2, col: 0, seq: 6, words: ['SET'], hints: [{ seq: 5 }, { seq: 6 }] },
  ]);
  expect(steps[3]).toMatchObject({ grade: 'blunder', note: expect.stringContaining('typing TEN first') });
  expect(steps[6].grade).toBe('mistake');
});

test('a forfeit with the prize in reach is a blunder', () => {
  expect(analysed('bonus', [[1, { type: 'forfeit' }]]).steps[1]).toMatchObject({ kind: 'forfeit', grade: 'blunder' });
});
