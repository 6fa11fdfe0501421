import { puzzle, z } from 'kibitz/game';

/** The second version of a countdown, whose state was `{ left }`. */
export default puzzle({
  id: 'countdown',
  title: 'Countdown',
  level: z.object({ from: z.int().min(1) }),
  version: 2,
  setup: ({ from }) => ({ count: { left: from } }),
  migrate: (old: { left: number }) => ({ count: { left: old.left } }),
  moves: {
    take: { input: z.object({ by: z.int() }), play: ({ count }, { by }) => ({ count: { left: count.left - by } }) },
  },
  legalMoves: ({ count }) => [1, 2].filter((by) => by <= count.left).map((by) => ({ type: 'take', by })),
  solved: ({ count }) => count.left === 0,
});
