import { turnBased, z } from 'kibitz/game';

const CELLS = 256;
const NOBODY = 2;

/** The game of `throughput/peers/grid.js`. */
export default turnBased({
  id: 'grid',
  title: 'Grid',
  seats: 2,
  setup: () => ({ board: Array.from({ length: CELLS }, () => NOBODY), moves: 0 }),
  moves: {
    claim: {
      input: z.object({ cell: z.int().min(0).lt(CELLS) }),
      play({ board, moves }, { cell }, { seat, refuse }) {
        if (board[cell] === seat) refuse('That cell is yours already.');
        return { board: board.with(cell, seat), moves: moves + 1 };
      },
    },
  },
  turn: ({ moves }) => moves % 2,
  result: () => null,
});
