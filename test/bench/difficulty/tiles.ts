// The eight puzzle, for trying the predictor on a puzzle with no dead ends.
import { puzzle, z } from 'kibitz/game';

const SIDE = 3;

function apart(one: number, other: number): number {
  return Math.abs((one % SIDE) - (other % SIDE)) + Math.abs(Math.floor(one / SIDE) - Math.floor(other / SIDE));
}

export default puzzle({
  id: 'tiles',
  title: 'Sliding tiles',
  level: z.object({ tiles: z.array(z.int()).length(SIDE * SIDE) }),
  levels: [{ tiles: [1, 0, 2, 3, 4, 5, 6, 7, 8] }],
  setup: ({ tiles }) => ({ tiles }),
  moves: {
    slide: {
      input: z.object({ cell: z.int() }),
      play: ({ tiles }, { cell }) => ({ tiles: tiles.with(tiles.indexOf(0), tiles[cell] ?? 0).with(cell, 0) }),
    },
  },
  legalMoves: ({ tiles }) =>
    tiles.flatMap((_, cell) => (apart(cell, tiles.indexOf(0)) === 1 ? [{ type: 'slide' as const, cell }] : [])),
  solved: ({ tiles }) => tiles.every((tile, cell) => tile === cell),
  lowerBound: ({ tiles }) => tiles.reduce((sum, tile, cell) => sum + (tile === 0 ? 0 : apart(tile, cell)), 0),
});
