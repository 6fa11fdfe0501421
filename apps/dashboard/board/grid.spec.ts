import { mainGrid } from './grid';
import { moveOnKey, movesThrough, moveThrough } from './shortcuts';

const drawn = (view: unknown) => mainGrid(view)?.rows.map((row) => row.map(String).join(' '));

it.each<[unknown, string[]]>([
  [
    {
      field: [
        [1, 2],
        [3, null],
      ],
      next: 0,
    },
    ['1 2', '3 null'],
  ],
  [
    {
      columns: [
        [1, 2],
        [3, 4],
      ],
    },
    ['1 3', '2 4'],
  ],
  [{ map: ['ab', 'c.'] }, ['a b', 'c .']],
  [{ map: '###\n#@' }, ['# # #', '# @']],
  [{ board: ['XO', 'OX'] }, ['X O', 'O X']],
  [{ cells: [1, 2, 3, 4] }, ['1 2', '3 4']],
  [
    [1, 2, 3, 4],
    ['1 2', '3 4'],
  ],
  [{ width: 3, height: 2, pegs: [1, 2, 3, 4, 5, 6], moved: [2] }, ['1 2 3', '4 5 6']],
  [{ size: 2, lit: [3] }, ['false false', 'false true']],
  [{ size: 2, lit: [] }, ['false false', 'false false']],
  [
    {
      board: [
        [1, 2],
        [3, 4],
      ],
      hands: [
        [5, 6],
        [7, 8],
      ],
    },
    ['1 2', '3 4'],
  ],
])('draws %j as a grid', (view, rows) => {
  expect(drawn(view)).toEqual(rows);
});

it.each([
  { scores: [1, 2, 3, 4] },
  { words: ['cat', 'dog'] },
  { heaps: [[1], [2, 3]] },
  { heaps: [[], []] },
  { size: 2, lit: [4] },
  { size: 3, boxes: [1], goals: [2] },
  { size: 1e9, lit: [1] },
  {
    own: [
      [1, 2],
      [3, 4],
    ],
    theirs: [
      [1, 2],
      [3, 4],
    ],
  },
  null,
])('finds no one grid in %j', (view) => {
  expect(drawn(view)).toBeUndefined();
});

describe('pointing at a grid', () => {
  const grid = mainGrid({ cells: Array(9).fill(null) })!;
  const [corner, edge] = [
    { row: 0, column: 0 },
    { row: 1, column: 2 },
  ];

  it.each([{ cell: 5 }, { row: 1, col: 2 }, { x: 2, y: 1 }, { column: 2 }, { row: 1 }])('finds %j', (input) => {
    const moves = [{ type: 'pass' }, { type: 'put', ...input }];
    expect([moveThrough([edge], moves, grid), moveThrough([corner], moves, grid)]).toEqual([moves[1], undefined]);
  });

  it('waits for the second cell of a move that has two, even if it is the only one', () => {
    const moves = [{ type: 'jump', from: 0, to: 5 }];
    expect([[corner], [corner, edge], [edge]].map((spots) => moveThrough(spots, moves, grid))).toEqual([
      undefined,
      moves[0],
      undefined,
    ]);
  });

  it('only narrows the moves where a cell has several', () => {
    const moves = [0, 0, 1].map((cell, digit) => ({ type: 'write', cell, digit }));
    expect([moveThrough([corner], moves, grid), movesThrough([corner], moves, grid)]).toEqual([
      undefined,
      moves.slice(0, 2),
    ]);
  });
});

it('gives an arrow key its move only if no other goes that way', () => {
  const moves = [
    { type: 'up' },
    { type: 'walk', way: 'West' },
    { type: 'walk', way: 'right' },
    { type: 'pull', way: 'right' },
  ];
  const keys = ['ArrowUp', 'ArrowLeft', 'ArrowRight', 'ArrowDown', 'up'];
  expect(keys.map((key) => moveOnKey(key, moves))).toEqual([moves[0], moves[1], undefined, undefined, undefined]);
});
