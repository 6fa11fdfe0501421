import { puzzle, z } from 'kibitz/game';

/** Its state is near the limit, so that a short attempt makes a long replay. */
export default puzzle({
  id: 'wide',
  title: 'Wide',
  level: z.object({ width: z.int() }),
  levels: [{ width: 120_000 }],
  setup: ({ width }) => ({ road: '·'.repeat(width), at: 0 }),
  moves: { walk: { play: ({ road, at }) => ({ road, at: at + 1 }) } },
  solved: ({ road, at }) => at === road.length,
});
