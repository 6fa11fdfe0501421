import { puzzle, z } from 'kibitz/game';

export default puzzle({
  id: 'target',
  title: 'Hit the Target',
  level: z.object({ target: z.int().min(2) }),
  levels: [{ target: 10 }, { target: 23 }, { target: 65_535 }],
  setup: ({ target }) => ({ target, number: 1 }),
  moves: {
    double: { play: (state) => ({ ...state, number: state.number * 2 }) },
    addOne: { play: (state) => ({ ...state, number: state.number + 1 }) },
  },
  legalMoves: () => [{ type: 'double' }, { type: 'addOne' }],
  solved: ({ number, target }) => number === target,
  failed: ({ number, target }) => number > target,
});
