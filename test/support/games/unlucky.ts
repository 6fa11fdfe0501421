import { turnBased, z } from 'kibitz/game';

/** Has a fault that depends on the dice, which even a move that is not allowed rolls. */
export default turnBased({
  id: 'unlucky',
  title: 'Unlucky',
  seats: 2,
  setup: () => ({ rolls: [] as number[] }),
  moves: {
    roll: {
      input: z.object({ odd: z.boolean() }),
      play(state, _, { random }) {
        const rolls = [...state.rolls, 1 + random.below(6)];
        if (rolls.join('').endsWith('666')) throw new Error('Three sixes.');
        return { rolls };
      },
    },
  },
  legalMoves: ({ rolls }) => [{ type: 'roll', odd: rolls.length % 2 === 1 }],
  turn: ({ rolls }) => rolls.length % 2,
  result: ({ rolls }) => (rolls.length === 30 ? { winners: [] } : null),
});
