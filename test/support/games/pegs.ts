import { puzzle, z } from 'kibitz/game';

const WIDTH = 4;

/** A puzzle with no board, whose moves name two cells or a direction. Jump along a row until one peg is left. */
export default puzzle({
  id: 'pegs',
  title: 'Pegs',
  level: z.object({ pegs: z.array(z.int()) }),
  levels: [{ pegs: [0, 1, 7] }],
  setup: ({ pegs }) => ({ width: WIDTH, height: 2, pegs }),
  moves: {
    jump: {
      input: z.object({ from: z.int(), to: z.int() }),
      play: (state, { from, to }) => ({
        ...state,
        pegs: [...state.pegs.filter((peg) => peg !== from && peg !== (from + to) / 2), to],
      }),
    },
    tilt: {
      input: z.object({ way: z.enum(['up', 'down']) }),
      play: (state, { way }) => ({
        ...state,
        pegs: [...new Set(state.pegs.map((peg) => (peg % WIDTH) + (way === 'up' ? 0 : WIDTH)))],
      }),
    },
  },
  legalMoves: ({ pegs }) => [
    ...pegs
      .map((from) => ({ type: 'jump' as const, from, to: from + (from % WIDTH < 2 ? 2 : -2) }))
      .filter(({ from, to }) => pegs.includes((from + to) / 2) && !pegs.includes(to)),
    ...(pegs.some((peg) => peg >= WIDTH) ? [{ type: 'tilt' as const, way: 'up' as const }] : []),
    ...(pegs.some((peg) => peg < WIDTH) ? [{ type: 'tilt' as const, way: 'down' as const }] : []),
  ],
  solved: ({ pegs }) => pegs.length === 1,
});
