import { attemptAt } from '../../../test/support/collapse';
import { analyse } from './analysis';
import { boardAfter, push } from './push';

function analysed(diagram: string, fields: object, commands: string[], budget?) {
  const { table, started, play } = attemptAt(diagram, fields);
  play(...commands);
  const played = table.steps(started.id);
  return { played, ...analyse(played, budget) };
}

const BOARD = 'R...B/...../....P';
const TRAP = 'R###R/B...B/.###.';

test('a perfect attempt counts down to zero', () => {
  const { steps, players } = analysed(BOARD, { par: 2 }, ['0,0 right', '4,0 down']);
  expect(steps.map(({ grade, distance, wasted, better }) => [grade, distance, wasted, better])).toEqual([
    [null, 2, null, null],
    ['best', 1, 0, null],
    ['best', 0, 0, null],
  ]);
  expect(players).toMatchObject([{ grades: { best: 2, blunder: 0 }, wasted: 0, optimum: 2, fatalSeq: null }]);
});

test.each([
  ['4,0 left', 3, 'good', 1],
  ['4,0 left', 2, 'inaccuracy', 1],
  ['4,0 down', 9, 'mistake', 2],
])('%s at par %d is graded %s', (move, par, grade, wasted) => {
  const [, step] = analysed(BOARD, { par }, [move, 'quit']).steps;
  expect(step).toMatchObject({ grade, wasted, better: { x: 0, y: 0, direction: 'right' } });
  expect(step.note).toContain('Better was red at (0, 0) right.');
});

test('the move that made the board unsolvable is a blunder, and later moves are not graded', () => {
  const { steps, players } = analysed(TRAP, {}, ['0,1 right', '0,0 down', 'quit']);
  expect(steps.slice(1)).toMatchObject([
    { grade: 'blunder', fatal: true, solvable: false, distance: null, bestLine: null, better: { direction: 'down' } },
    { grade: null, fatal: false, solvable: false },
    { grade: null, playerId: null, note: 'Gave up. The board is unsolvable.' },
  ]);
  expect(players[0].fatalSeq).toBe(1);
});

test('a blunder that was taken back is marked undone, and loses nothing', () => {
  const commands = ['0,1 right', 'hint', 'undo', '0,0 down', '4,0 down', '0,1 right'];
  const { steps, players } = analysed(TRAP, { hints: ['Keep the blues.'] }, commands);
  expect(steps.map(({ distance }) => distance)).toEqual([3, null, null, 3, 2, 1, 0]);
  expect(steps.filter(({ undone }) => undone).map(({ seq }) => seq)).toEqual([1]);
  expect(players).toMatchObject([{ grades: { best: 3, blunder: 1 }, fatalSeq: null, undos: 1, hints: 1, moves: 3 }]);
});

test("each step's best line clears that step's board, and the moves wasted are those over the optimum", () => {
  const commands = ['4,0 down', '0,0 right', 'undo', '4,1 up', '4,0 left', '4,2 left', '0,0 down'];
  const { played, steps, players } = analysed(BOARD, {}, commands);
  for (const { seq, bestLine, distance } of steps) {
    expect(bestLine).toHaveLength(distance);
    const end = bestLine.reduce((board, move) => boardAfter(board, push(board, move)), played[seq].state.view);
    expect(end.blocks).toEqual([]);
  }
  expect(players).toMatchObject([{ moves: 5, optimum: 2, wasted: 3 }]);
});

test('what the budget leaves open is unknown, never a guess', () => {
  const { steps } = analysed(BOARD, {}, ['4,0 down', 'quit'], { step: 1, attempt: 1 });
  expect(steps[0]).toMatchObject({ solvable: true, distance: 2, bestLine: null });
  expect(steps[1]).toMatchObject({ grade: null, solvable: null, value: null, note: expect.stringMatching(/unknown/) });
});
