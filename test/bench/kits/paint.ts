import { puzzle, z } from 'kibitz/game';

/** A move changes one cell, however many the state has. */
export default puzzle({
  id: 'paint',
  title: 'Paint',
  level: z.object({ cells: z.int() }),
  levels: [100, 1000, 10_000, 50_000].map((cells) => ({ id: `cells${cells}`, cells })),
  setup: ({ cells }) => ({ cells: Array.from({ length: cells }, () => 0) }),
  moves: {
    paint: { input: z.object({ cell: z.int() }), play: ({ cells }, { cell }) => ({ cells: cells.with(cell, 1) }) },
  },
  solved: ({ cells }) => !cells.includes(0),
});
