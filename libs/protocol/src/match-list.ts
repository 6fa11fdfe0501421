import { z } from 'zod';
import { dateOrTime, pageOf, pageQuery, population } from './common';
import { armsCounted } from './figures';
import { match, matchHeader, matchStatus } from './matches';
import { route } from './route';

export const listMatches = route({
  method: 'GET',
  path: '/matches',
  summary: 'Matches, the newest first',
  access: 'anyone',
  personal: 'player',
  query: pageQuery.extend({
    game: z.string().optional(),
    level: z.string().optional(),
    player: z.string().optional(),
    status: matchStatus.optional(),
    mode: z.string().optional(),
    outcome: z.string().optional(),
    population: population.optional(),
    rulesVersion: z.coerce.number().int().optional(),
    from: dateOrTime.optional(),
    to: dateOrTime.optional(),
    slice: z.string().max(3000).optional().describe('The matches behind a figure: the `slice` that analytics gave it.'),
    arms: armsCounted.describe('For a `slice`: as it was for the figure.'),
    sample: z.coerce.number().int().optional().describe('A seed: gives a random sample in place of the newest.'),
  }),
  response: pageOf(match),
});

export const listTurns = route({
  method: 'GET',
  path: '/me/turns',
  summary: "The matches that wait for the player's move, the one that has stood still longest first",
  access: 'player',
  query: z.object({}),
  strict: true,
  response: z.object({ items: z.array(matchHeader) }),
});
