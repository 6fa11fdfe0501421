import { boardFrom } from '../../../test/support/collapse';
import { drawBoard, hashBoard } from './board';
import { boardAfter, push } from './push';

const VECTORS = [
  ['R....', '....R'],
  ['R..#.', '..R#.'],
  ['R#...', null],
  ['R.R..', '.....'],
  ['RR...', '.....'],
  ['P.P..', '.....'],
  ['R.B..', '..P..'],
  ['R.Y..', '..O..'],
  ['B.Y..', '..G..'],
  ['RB...', '.P...'],
  ['P..R.', '..PR.'],
  ['R..P.', '..RP.'],
  ['P..G.', '..PG.'],
  ['PG...', null],
  ['R.BP.', '..PP.'],
  ['R.RR.', '...R.'],
];

const reverse = (row: string) => [...row].reverse().join('');
const TURNS = [
  { direction: 'right', x: 0, y: 0, lay: (row: string) => row },
  { direction: 'left', x: 4, y: 0, lay: reverse },
  { direction: 'down', x: 0, y: 0, lay: (row: string) => [...row].join('/') },
  { direction: 'up', x: 0, y: 4, lay: (row: string) => [...reverse(row)].join('/') },
] as const;

function after(diagram: string, move, merging = true) {
  const board = boardFrom(diagram, merging);
  const events = push(board, move);
  return events && drawBoard(boardAfter(board, events)).join('/');
}

describe.each(TURNS)('a push $direction', ({ lay, ...move }) => {
  test.each(VECTORS)('turns %s into %s', (before, expected) => {
    expect(after(lay(before), move)).toBe(expected && lay(expected));
  });

  test('merges nothing in world 1', () => {
    expect(after(lay('R..B.'), move, false)).toBe(lay('..RB.'));
    expect(after(lay('RB...'), move, false)).toBeNull();
  });
});

test("a board's hash is fixed for ever, and ignores the order of its blocks", () => {
  const board = boardFrom('R.B/.#./..P');
  expect(hashBoard(board)).toBe('483ac82c10a42593');
  expect(hashBoard({ ...board, blocks: board.blocks.toReversed() })).toBe(hashBoard(board));
  const others = [{ ...board, merging: false }, boardFrom('R.B/.../..P'), boardFrom('B.R/.#./..P')];
  expect(new Set([board, ...others].map(hashBoard)).size).toBe(4);
});
