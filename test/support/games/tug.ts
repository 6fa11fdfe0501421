import { turnBased, z } from 'kibitz/game';

/** Two teams. Each player pulls once, in turn, and the team that pulled harder wins. A turn may take three days. */
export default turnBased({
  id: 'tug',
  title: 'Tug of War',
  seats: { min: 4, max: 8 },
  teams: 2,
  turnSeconds: 3 * 86_400,
  setup: ({ seats }) => ({ seats, next: 0, rope: 0 }),
  moves: {
    pull: {
      input: z.object({ force: z.int() }),
      play({ seats, next, rope }, { force }, { emit }) {
        emit('Pulled', { force });
        return { seats, next: next + 1, rope: rope + (next % 2 ? -force : force) };
      },
    },
  },
  legalMoves: () => [1, 2].map((force) => ({ type: 'pull', force })),
  turn: ({ next }) => next,
  result: ({ seats, next, rope }) => (next < seats ? null : { winners: rope === 0 ? [] : [rope > 0 ? 0 : 1] }),
  scoring: { pullPoints: z.int().min(0).max(9).default(1) },
  bonuses: { pull: { on: 'Pulled', points: (_fact, { pullPoints }) => pullPoints } },
});
