import { turnBased, z } from 'kibitz/game';

/** Two teams, and no list of legal moves. Everyone bids once, and the best bid wins for its team. */
export default turnBased({
  id: 'pairs',
  title: 'Pairs',
  seats: { min: 2, max: 4 },
  teams: 2,
  rules: { wins: z.enum(['highest', 'lowest']).default('highest') },
  setup: ({ seats, rules }) => ({ wins: rules.wins, bids: Array.from({ length: seats }, () => 0) }),
  moves: {
    bid: {
      input: z.object({ amount: z.int().min(1).max(9) }),
      play: ({ wins, bids }, { amount }, { seat, refuse }) =>
        amount === 7 ? refuse('Seven is unlucky.') : { wins, bids: bids.with(seat, amount) },
    },
  },
  turn: ({ bids }) => bids.flatMap((bid, seat) => (bid === 0 ? seat : [])),
  result: ({ wins, bids }) => (bids.includes(0) ? null : wins === 'highest' ? { scores: bids } : { placings: bids }),
});
