import { puzzle, z } from 'kibitz/game';

const count = (lights: boolean[][]): number => lights.flat().filter(Boolean).length;

export default puzzle({
  id: 'lightsout',
  title: 'Lights Out',
  description: 'A press switches a light and its neighbours. Switch them all off.',

  level: z.object({ rows: z.array(z.string().regex(/^[.#]+$/)) }),
  levels: [
    { title: 'Cross', rows: ['.#.', '###', '.#.'] },
    { title: 'Posts', rows: ['#.#', '#.#', '...'] },
    { title: 'Arch', rows: ['###', '###', '#.#'] },
    { title: 'Lantern', rows: ['#.##', '.###', '##.#', '####'] },
    { title: 'Stairs', rows: ['#...', '.#..', '..#.', '...#'] },
  ],
  setup: ({ rows }) => ({ lights: rows.map((row) => [...row].map((cell) => cell === '#')) }),

  moves: {
    press: {
      input: z.object({ row: z.int(), col: z.int() }),
      play(state, { row, col }, { emit }) {
        const isNear = (y: number, x: number): boolean => Math.abs(y - row) + Math.abs(x - col) <= 1;
        const lights = state.lights.map((line, y) => line.map((on, x) => on !== isNear(y, x)));
        emit('Pressed', { fewer: count(state.lights) - count(lights) });
        return { lights };
      },
    },
  },
  legalMoves: ({ lights }) => lights.flatMap((line, row) => line.map((_, col) => ({ type: 'press', row, col }))),
  solved: ({ lights }) => count(lights) === 0,

  scoring: { sweepMinimum: z.int().min(1).max(5).default(4) },
  bonuses: {
    sweep: {
      on: 'Pressed',
      points: ({ fewer }, { sweepMinimum }) => (fewer >= sweepMinimum ? 10 : 0),
      threshold: 'sweepMinimum',
    },
  },
});
