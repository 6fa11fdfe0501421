// Water sort, for trying the predictor on a puzzle with dead ends, many moves and no lower bound.
import { puzzle, z } from 'kibitz/game';

const HEIGHT = 4;

function canPour(from: string, to: string): boolean {
  return from !== '' && to.length < HEIGHT && (to === '' || to.at(-1) === from.at(-1));
}

export default puzzle({
  id: 'watersort',
  title: 'Water sort',
  level: z.object({ tubes: z.array(z.string().max(HEIGHT)) }),
  levels: [{ tubes: ['aabb', 'bbaa', ''] }],
  setup: ({ tubes }) => ({ tubes }),
  moves: {
    pour: {
      input: z.object({ from: z.int(), to: z.int() }),
      play({ tubes }, { from, to }) {
        let [source = '', target = ''] = [tubes[from], tubes[to]];
        while (canPour(source, target)) [source, target] = [source.slice(0, -1), target + source.slice(-1)];
        return { tubes: tubes.with(from, source).with(to, target) };
      },
    },
  },
  legalMoves: ({ tubes }) =>
    tubes.flatMap((source, from) =>
      tubes.flatMap((target, to) =>
        from !== to && canPour(source, target) ? [{ type: 'pour' as const, from, to }] : [],
      ),
    ),
  solved: ({ tubes }) => tubes.every((tube) => tube === tube.charAt(0).repeat(HEIGHT)),
});
