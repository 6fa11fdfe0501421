import { turnBased, z } from 'kibitz/game';

/** Numbers that nothing else in an answer is likely to hold, so that a test can search for a leak. */
const DECK = Array.from({ length: 40 }, (_, index) => 7_700_101 + index);
const card = z.object({ card: z.int() });

interface State {
  hands: number[][];
  buried: number[];
  shown: number[];
  prize: number;
  stock: number[];
  turns: number;
}

const without = (state: State, card: number): State => ({
  ...state,
  hands: state.hands.map((hand) => hand.filter((held) => held !== card)),
  turns: state.turns + 1,
});

/** Each player shows or buries two of three cards. It puts a secret into everything that a game can declare. */
export default turnBased({
  id: 'bury',
  title: 'Bury',
  seats: { min: 3, max: 5 },
  setup({ seats, random }): State {
    const [prize = 0, ...stock] = random.shuffle(DECK);
    const hands = Array.from({ length: seats }, () => stock.splice(0, 3));
    return { hands, buried: hands.map(() => 0), shown: [], prize, stock, turns: 0 };
  },
  moves: {
    show: {
      input: card,
      play(state, { card }, { emit }) {
        emit('Shown', { card });
        return { ...without(state, card), shown: [...state.shown, card] };
      },
    },
    bury: {
      input: card,
      play(state, { card }, { seat, emit }) {
        emit('Buried', { card });
        return { ...without(state, card), buried: state.buried.with(seat, card) };
      },
    },
    spill: {
      play(state) {
        throw new Error(`A bug, with the state in its message: ${JSON.stringify(state)}`);
      },
    },
  },
  legalMoves: ({ hands }, seat) => [
    ...(hands[seat] ?? []).flatMap((card) => [{ type: 'show', card } as const, { type: 'bury', card } as const]),
    { type: 'spill' },
  ],
  bot: (_view, moves) => moves[1],
  turn: ({ turns, hands }) => turns % hands.length,
  result: ({ turns, hands }) => (turns === 2 * hands.length ? { winners: [0] } : null),
  view: ({ hands, shown, prize }, { seat, ended }) => ({
    hand: seat === null ? null : hands[seat],
    shown,
    prize: ended ? prize : null,
  }),
  public: ['show', 'Shown'],

  facts: { Shown: card, Buried: card },
  scoring: { buryPoints: z.int().min(0).max(9).default(1) },
  bonuses: { deep: { on: 'Buried', points: (_fact, { buryPoints }) => buryPoints, threshold: 'buryPoints' } },
  counters: { shows: 'Shown', burials: 'Buried', lastBuried: ({ buried }, seat) => buried[seat] ?? 0 },
  achievements: { digger: { title: 'Digger', description: 'Bury a card.', on: 'Buried' } },
});
