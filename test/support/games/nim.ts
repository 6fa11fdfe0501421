import { turnBased, z } from 'kibitz/game';

/** A duel with no secrets and no board. Whoever takes the last stone wins. */
export default turnBased({
  id: 'nim',
  title: 'Nim',
  seats: 2,
  rules: { stones: z.int().min(1).max(1000).default(13) },
  setup: ({ rules }) => ({ left: rules.stones, next: 0 }),
  moves: {
    take: {
      input: z.object({ count: z.int().min(1).max(3) }),
      play({ left, next }, { count }, { refuse }) {
        if (count > left) return refuse('There are not that many stones left.');
        return { left: left - count, next: 1 - next };
      },
    },
  },
  legalMoves: ({ left }) => [1, 2, 3].filter((count) => count <= left).map((count) => ({ type: 'take', count })),
  turn: ({ next }) => next,
  result: ({ left, next }) => (left === 0 ? { winners: [1 - next] } : null),
});
