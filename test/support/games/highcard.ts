import { turnBased, z } from 'kibitz/game';

const HAND = 3;
/** Numbers that nothing else in an answer is likely to hold, so that a test can search for a leak. */
const DECK = Array.from({ length: 40 }, (_, index) => 7_700_101 + index);

/** Everyone picks a card in secret, at the same time. The highest takes the round. */
export default turnBased({
  id: 'highcard',
  title: 'High Card',
  seats: { min: 3, max: 5 },
  setup({ seats, random }) {
    const deck = random.shuffle(DECK);
    const hands = Array.from({ length: seats }, (_, seat) => deck.slice(seat * HAND, (seat + 1) * HAND));
    return { hands, picked: hands.map((): number | null => null), rounds: hands.map(() => 0) };
  },
  moves: {
    pick: {
      input: z.object({ card: z.int() }),
      play(state, { card }, { seat, emit }) {
        emit('CardPicked', { card });
        const hands = state.hands.map((hand) => hand.filter((held) => held !== card));
        const picked = state.picked.with(seat, card);
        const cards = picked.filter((each) => each !== null);
        if (cards.length < hands.length) return { ...state, hands, picked };
        const winner = cards.indexOf(Math.max(...cards));
        emit('RoundWon', { winner, cards });
        const rounds = state.rounds.map((won, at) => won + Number(at === winner));
        return { hands, picked: picked.map(() => null), rounds };
      },
    },
  },
  legalMoves: ({ hands }, seat) => (hands[seat] ?? []).map((card) => ({ type: 'pick', card })),
  turn: ({ picked }) => picked.flatMap((card, seat) => (card === null ? seat : [])),
  result: ({ rounds }) => (rounds.reduce((sum, won) => sum + won) === HAND ? { scores: rounds } : null),
  view: ({ hands, picked, rounds }, { seat, ended }) => ({
    hand: seat === null ? null : hands[seat],
    picked: picked.map((card) => card !== null),
    rounds,
    allHands: ended ? hands : null,
  }),
  public: ['RoundWon'],
});
