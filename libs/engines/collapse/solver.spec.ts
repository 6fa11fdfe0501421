import fc from 'fast-check';
import { boardFrom, breadthFirst } from '../../../test/support/collapse';
import { estimate } from './estimate';
import { boardAfter, push } from './push';
import { solve } from './solver';

const PAIRING = ['RR', 'RRBB', 'RBP', 'RYO', 'BYG', 'RRRR', 'PPYY', 'RRBYG', 'RRBYPO', 'RRBBYY'];
const anyColors = fc.string({ unit: fc.constantFrom(...'RBYPOG'), minLength: 1, maxLength: 4 });

const smallBoards = fc
  .tuple(fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...PAIRING) }, anyColors), fc.nat(3), fc.nat(5))
  .chain(([colors, walls, dice]) => {
    const width = colors.length > 4 ? 3 : 4;
    const cells = [...(colors + '#'.repeat(walls)).padEnd(3 * width, '.')];
    const rows = (shuffled: string[]) => shuffled.join('').match(new RegExp(`.{${width}}`, 'g'));
    return fc
      .shuffledSubarray(cells, { minLength: cells.length })
      .map((shuffled) => boardFrom(rows(shuffled).join('/'), dice > 0));
  });

test('agrees with breadth-first search, and its line clears the board', () => {
  const verdicts = new Set();
  fc.assert(
    fc.property(smallBoards, (board) => {
      const solution = solve(board);
      const fewest = breadthFirst(board);
      verdicts.add(solution.verdict);
      expect(solution.verdict).toBe(fewest === null ? 'unsolvable' : 'solvable');
      if (solution.verdict !== 'solvable') return;
      expect(solution.line).toHaveLength(fewest);
      expect(estimate(board)).toBeLessThanOrEqual(fewest);
      expect(solution.line.reduce((next, move) => boardAfter(next, push(next, move)), board).blocks).toEqual([]);
    }),
    { numRuns: 120 },
  );
  expect(verdicts).toEqual(new Set(['solvable', 'unsolvable']));
});

test.each([
  ['RR', true, 1],
  ['RBP', true, 2],
  ['RBP', false, Infinity],
  ['RB', true, Infinity],
  ['RRP', true, Infinity],
  ['RRBBYYPOG', true, 6],
])('the estimate for %s with merging %s is %d', (colors, merging, moves) => {
  expect(estimate(boardFrom(colors, merging))).toBe(moves);
});

test('reaches every corner of the largest grid', () => {
  const empty = Array(8).fill('.'.repeat(10));
  expect(solve(boardFrom(['R........B', ...empty, 'P.........'].join('/')))).toMatchObject({
    line: [{ x: 9, y: 0, direction: 'left' }, expect.anything()],
  });
  expect(solve(boardFrom(['R.........', ...empty, '.........R'].join('/')))).toMatchObject({ line: { length: 2 } });
});

test('says unknown when its budget is one position short, and never guesses', () => {
  for (const diagram of ['B...R./R.#.../.#...#/#...#./...#../....B.', 'R.#../..#../..#.R']) {
    const full = solve(boardFrom(diagram, false));
    expect(full.verdict).not.toBe('unknown');
    expect(solve(boardFrom(diagram, false), full.work)).toEqual(full);
    expect(solve(boardFrom(diagram, false), full.work - 1)).toEqual({ verdict: 'unknown', work: full.work - 1 });
  }
});
