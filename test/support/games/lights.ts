import { puzzle, z } from 'kibitz/game';

const cross = (size: number, cell: number) =>
  [cell, cell - size, cell + size, cell % size ? cell - 1 : -1, (cell + 1) % size ? cell + 1 : -1].filter(
    (near) => near >= 0 && near < size * size,
  );

/** A puzzle with no board. Its levels take 1, 2, 4 and 4 presses. */
export default puzzle({
  id: 'lights',
  title: 'Lights',
  description: 'Each press switches a light and its neighbours. Switch them all off.',
  level: z.object({ size: z.int().min(2).max(4), lit: z.array(z.int()) }),
  levels: [
    { title: 'Cross', size: 3, lit: [1, 3, 4, 5, 7] },
    { title: 'Two corners', size: 3, lit: [0, 1, 3, 5, 7, 8] },
    { title: 'Diamond', size: 3, lit: [1, 3, 5, 7] },
    { title: 'Top row', size: 3, lit: [0, 2] },
  ],
  setup: ({ size, lit }) => ({ size, lights: Array.from({ length: size * size }, (_, cell) => lit.includes(cell)) }),
  moves: {
    press: {
      input: z.object({ cell: z.int() }),
      play({ size, lights }, { cell }, { emit }) {
        const switched = cross(size, cell);
        emit('Pressed', { switchedOff: switched.filter((near) => lights[near]).length });
        return { size, lights: lights.map((on, near) => on !== switched.includes(near)) };
      },
    },
  },
  legalMoves: ({ lights }) => lights.map((_, cell) => ({ type: 'press', cell })),
  solved: ({ lights }) => !lights.includes(true),

  facts: { Pressed: z.object({ switchedOff: z.int() }) },
  scoring: { sweepMinimum: z.int().min(1).max(5).default(4), sweepPoints: z.int().min(0).max(100).default(10) },
  bonuses: {
    sweep: {
      on: 'Pressed',
      points: ({ switchedOff }, rules) => (switchedOff >= rules.sweepMinimum ? rules.sweepPoints : 0),
      threshold: 'sweepMinimum',
    },
  },
  counters: { presses: 'Pressed', lightsLeft: ({ lights }) => lights.filter(Boolean).length },
  achievements: { dark: { title: 'In the dark', description: 'Solve a level.', on: 'win' } },
});
