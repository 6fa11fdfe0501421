import { turnBased, z } from 'kibitz/game';

/** Everyone names a number at once, and scores it. A test can so choose any placings. */
export default turnBased({
  id: 'bids',
  title: 'Bids',
  seats: { min: 2, max: 8 },
  setup: ({ seats }) => Array.from({ length: seats }, () => 0),
  moves: {
    bid: { input: z.object({ amount: z.int() }), play: (bids, { amount }, { seat }) => bids.with(seat, amount) },
  },
  legalMoves: () => [1, 2, 3, 4, 5, 6, 7, 8].map((amount) => ({ type: 'bid', amount })),
  turn: (bids) => bids.flatMap((bid, seat) => (bid ? [] : seat)),
  result: (bids) => (bids.includes(0) ? null : { scores: bids }),
});
