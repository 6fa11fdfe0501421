import { turnBased, z } from 'kibitz/game';
import { highest, isStowaway, SUITS, worth, type Card, type Trick } from './cards';

const HAND_SIZE = 8;

interface State {
  readonly hands: readonly (readonly Card[])[];
  readonly trick: Trick;
  /** The last trick that was taken. */
  readonly taken: Trick;
  readonly scores: readonly number[];
  readonly turn: number;
}

export default turnBased({
  id: 'stowaway',
  title: 'Stowaway',
  description: 'Follow suit and take tricks: each card scores 1, but a stowaway from another suit costs 2.',
  board: './board.ts',
  seats: { min: 3, max: 5 },

  setup({ seats, random }): State {
    const length = (seats * HAND_SIZE) / SUITS.length;
    const deck = SUITS.flatMap((suit) => Array.from({ length }, (_, index) => ({ suit, rank: index + 1 })));
    const owners = random.shuffle(deck.map((_, index) => index % seats));
    const hands = Array.from({ length: seats }, (_, seat) => deck.filter((_, index) => owners[index] === seat));
    return { hands, trick: [], taken: [], scores: hands.map(() => 0), turn: 0 };
  },
  turn: (state) => state.turn,

  moves: {
    play: {
      input: z.object({ suit: z.enum(SUITS), rank: z.int() }),
      play(state, { suit, rank }, { seat, emit }) {
        const kept = state.hands[seat].filter((card) => card.suit !== suit || card.rank !== rank);
        const hands = state.hands.with(seat, kept);
        const trick = [...state.trick, { seat, suit, rank }];
        if (isStowaway({ suit, rank }, trick)) emit('StowedAway');
        if (trick.length < hands.length) return { ...state, hands, trick, turn: (seat + 1) % hands.length };

        const taker = highest(trick).seat;
        const scores = state.scores.with(taker, state.scores[taker] + worth(trick));
        emit('TrickTaken', { worth: worth(trick) });
        return { ...state, hands, trick: [], taken: trick, scores, turn: taker };
      },
    },
  },
  // Kibitz refuses any move that is not listed here, so `play` need not check again.
  legalMoves({ hands, trick }, seat) {
    const following = hands[seat].filter((card) => card.suit === trick.at(0)?.suit);
    return (following.length > 0 ? following : hands[seat]).map((card) => ({ type: 'play', ...card }));
  },
  result: ({ hands, scores }) => (hands.every((hand) => hand.length === 0) ? { scores } : null),

  // Only what this returns leaves the server, with the moves and facts that `public` names. A spectator has no seat.
  view: ({ hands, trick, taken, scores }, { seat, ended }) => ({
    // A card that is face down is null. Once the match has ended, its replay shows every hand.
    hands: hands.map((hand, owner) => hand.map((card) => (owner === seat || ended ? card : null))),
    trick,
    taken,
    scores,
  }),
  public: ['play', 'StowedAway', 'TrickTaken'],

  // A bot sees only its seat's view. This one takes a trick that is worth having, and otherwise plays low.
  bot({ trick }, moves) {
    const byRank = moves.toSorted((a, b) => a.rank - b.rank);
    const takes = (card: Card): boolean => highest([...trick, card]) === card && worth([...trick, card]) > 0;
    return byRank.findLast(takes) ?? byRank[0];
  },

  counters: { stowaways: 'StowedAway' },
  achievements: {
    smuggler: { title: 'Smuggler', description: 'Play 20 stowaways.', on: 'StowedAway', times: 20 },
  },
});
