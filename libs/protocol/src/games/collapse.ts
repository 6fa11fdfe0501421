import { z } from 'zod';
import { getParAdvice, listParAdvice } from '../analytics';
import { analyticsFilter, basis, slice } from '../figures';
import { route } from '../route';

const cell = z.object({ x: z.int(), y: z.int() });
export const commonMove = z.object({
  blocks: z.array(cell.extend({ color: z.string() })).describe('The board before the push.'),
  push: cell.extend({ direction: z.enum(['up', 'down', 'left', 'right']) }),
  attempts: z.int().describe('First attempts that made it.'),
  solved: z.int().describe('How many of those solved the level.'),
  slice,
});
export type CommonMove = z.infer<typeof commonMove>;

export const getCommonMoves = route({
  method: 'GET',
  path: '/analytics/collapse/levels/:id/moves',
  summary: "A level's most common openings, and the pushes that most often made it unsolvable",
  access: 'analyst',
  query: analyticsFilter,
  response: basis.extend({
    attempts: z.int().describe('First attempts looked at.'),
    openings: z.array(commonMove),
    fatalMoves: z.array(commonMove),
  }),
});

/** `getParAdvice` and `listParAdvice`, under the names that first had them for this game alone. */
export const getPar = route({ ...getParAdvice, path: '/analytics/collapse/par' });
export const listPars = route({ ...listParAdvice, path: '/analytics/collapse/pars' });
