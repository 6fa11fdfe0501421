import fc from 'fast-check';
import { ERRATIC, startMatch } from '../../../test/support/mineseeker-table';
import { ALL_CELLS, COVERED, markAt, neighboursOf } from './board';
import { readClues, UNDECIDED } from './clues';
import { layMinefield } from './minefield';
import { exactOdds } from './probabilities';
import { minesLeft } from './view';

const solve = (board, mines) => exactOdds(readClues(board, mines), { links: Infinity });

/** Tries every way to put the mines in the covered cells. */
function bruteForce(board: string[], mines: number) {
  const covered = ALL_CELLS.filter((cell) => markAt(board, cell) === COVERED);
  const clues = ALL_CELLS.filter((cell) => /\d/.test(markAt(board, cell))).map((cell) => ({
    needs: Number(markAt(board, cell)) - neighboursOf(cell).filter((near) => markAt(board, near) === 'R').length,
    mask: covered.reduce((bits, near, bit) => (neighboursOf(cell).includes(near) ? bits | (1 << bit) : bits), 0),
  }));
  const ones = (bits: number) => (bits === 0 ? 0 : 1 + ones(bits & (bits - 1)));
  const layouts = [];
  for (let bits = 0; bits < 2 ** covered.length; bits++) {
    if (ones(bits) === mines && clues.every(({ needs, mask }) => ones(bits & mask) === needs)) layouts.push(bits);
  }
  return covered.map((cell, bit) => [cell, layouts.filter((bits) => bits & (1 << bit)).length / layouts.length]);
}

/** A small board of 3 by 7 in the corner, walled in by claimed mines. */
const SMALL = ALL_CELLS.filter((cell) => cell < 3 * 16 && cell % 16 < 7);
const smallBoard = fc
  .tuple(fc.subarray(SMALL, { minLength: 1, maxLength: 9 }), fc.subarray(SMALL, { minLength: 5, maxLength: 9 }))
  .map(([mines, uncovered]) => {
    const field = layMinefield([...mines, ...ALL_CELLS.filter((cell) => !SMALL.includes(cell))]);
    const hidden = (cell) => SMALL.includes(cell) && !uncovered.includes(cell);
    const marks = ALL_CELLS.map((cell) => (hidden(cell) ? '.' : field[cell].replace('*', 'R'))).join('');
    return { board: marks.match(/.{16}/g), mines: mines.filter(hidden).length };
  });

test('equal brute force on small boards, with certainties exact', () => {
  const property = fc.property(smallBoard, ({ board, mines }) => {
    const odds = solve(board, mines);
    for (const [cell, chance] of bruteForce(board, mines)) {
      if (Number.isInteger(chance)) expect(odds[cell]).toBe(chance);
      else expect(odds[cell]).toBeCloseTo(chance, 12);
    }
  });
  fc.assert(property, { numRuns: 200 });
});

test('weigh each total of the frontier by the ways to place the other mines', () => {
  const cells = ALL_CELLS.map((cell) => (cell < 13 ? UNDECIDED : NaN));
  const constraints = [
    { cells: [0, 1], mines: 1 },
    { cells: [1, 2], mines: 1 },
  ];
  // The middle cell alone leaves C(10, 2) = 45 layouts; both outer cells leave C(10, 1) = 10.
  expect(exactOdds({ cells, constraints, mines: 3 }, { links: Infinity })[1]).toBeCloseTo(45 / 55, 12);
});

test('in real play they sum to the mines left, meet every clue and never rule out the truth', () => {
  const property = fc.property(fc.nat(), fc.constantFrom(0.3, 0.9), (seed, lapse) => {
    const match = startMatch({ seed });
    match.playOn({ ...ERRATIC, lapse });
    for (const { view, field } of match.table
      .steps(match.id)
      .slice(1, -1)
      .map(({ state }) => state)) {
      const odds = solve(view.board, minesLeft(view));
      const sum = (cells) => cells.reduce((total, cell) => total + (odds[cell] || 0), 0);
      expect(sum(ALL_CELLS)).toBeCloseTo(minesLeft(view), 8);
      const { constraints } = readClues(view.board, minesLeft(view));
      expect(constraints.filter(({ cells, mines }) => Math.abs(sum(cells) - mines) > 1e-9)).toEqual([]);
      expect(ALL_CELLS.filter((cell) => odds[cell] === (field[cell] === '*' ? 0 : 1))).toEqual([]);
    }
  });
  fc.assert(property, { numRuns: 8 });
});

test('give up when the budget runs out', () => {
  const board = ['1'.padEnd(16, '.'), ...Array(15).fill('.'.repeat(16))];
  expect(exactOdds(readClues(board, 51), { links: 0 })).toBeNull();
  expect(solve(board, 51)[1]).toBeCloseTo(1 / 3, 12);
});
