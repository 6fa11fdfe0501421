import { turnBased, z } from 'kibitz/game';

/** Everyone bids in secret, at once, for each of some lots. The highest bids win it. */
export default turnBased({
  id: 'auction',
  title: 'Auction',
  seats: { min: 2, max: 4 },
  rules: { lots: z.int().min(1).max(9).default(3) },
  setup({ seats, random, rules }) {
    const bids = new Array<number | null>(seats).fill(null);
    return { lots: Array.from({ length: rules.lots }, () => 1 + random.below(9)), bids, worth: bids.map(() => 0) };
  },
  moves: {
    bid: {
      input: z.object({ coins: z.int() }),
      play(state, { coins }, { seat, emit }) {
        emit('BidSealed', { coins });
        const bids = state.bids.with(seat, coins);
        if (bids.includes(null)) return { ...state, bids };
        const [[lot = 0, ...lots], price] = [state.lots, Math.max(...bids.map(Number))];
        emit('LotSold', { lot, price });
        const worth = state.worth.map((had, at) => (bids[at] === price ? had + lot - price : had));
        return { lots, bids: bids.map(() => null), worth };
      },
    },
  },
  legalMoves: () => [0, 1, 2, 3].map((coins) => ({ type: 'bid', coins })),
  turn: ({ bids }) => [...bids.keys()].filter((seat) => bids[seat] === null),
  result: ({ lots, worth }) => (lots.length === 0 ? { scores: worth } : null),
  view: ({ lots, bids, worth }, { seat }) => ({ lot: lots[0] ?? null, bid: seat === null ? null : bids[seat], worth }),
  public: ['LotSold'],
});
