import { puzzle, z } from 'kibitz/game';

const RULER = '.'.repeat(48);

/** Empty the yard from either end. Its moves make every kind of stored change: to fields, to lists and to long text. */
export default puzzle({
  id: 'crates',
  title: 'Crates',
  level: z.object({ yard: z.array(z.int()) }),
  levels: [{ yard: [2, 5, 1] }, { yard: [4, 1, 6, 2, 3], par: 7 }],
  setup: ({ yard }): { yard: number[]; ruler: string; held?: { weight: number } } => ({ yard, ruler: RULER }),
  moves: {
    lift: {
      input: z.object({ end: z.enum(['near', 'far']) }),
      play({ yard, ruler }, { end }, { emit }) {
        const at = end === 'near' ? 0 : yard.length - 1;
        const weight = yard[at]!;
        emit('Lifted', { weight });
        const marked = `${ruler.slice(0, weight)}#${ruler.slice(weight + 1)}`;
        return { yard: yard.toSpliced(at, 1), ruler: marked, held: { weight } };
      },
    },
    rest: { play: ({ yard, ruler }) => ({ yard, ruler }) },
  },
  legalMoves: ({ held }) =>
    (held?.weight ?? 0) > 4
      ? [{ type: 'rest' }]
      : [
          { type: 'lift', end: 'near' },
          { type: 'lift', end: 'far' },
        ],
  solved: ({ yard }) => yard.length === 0,
  scoring: { heavy: z.int().min(1).max(9).default(4) },
  bonuses: { heave: { on: 'Lifted', points: ({ weight = 0 }, { heavy }) => (weight >= heavy ? weight : 0) } },
  achievements: { cleared: { title: 'Cleared', description: 'Empty a yard.', on: 'win' } },
});
