import { z } from 'zod';
import { pageOf, pageQuery, playerName, population, time } from './common';
import { route } from './route';

export const standing = z.object({
  rank: z.int().describe('Equal results share a rank.'),
  player: playerName,
  score: z.number().describe('A Glicko-2 rating, or the score that the game ranks by.'),
  deviation: z.number().optional().describe('With a rating: its deviation.'),
  matches: z.int().optional().describe('With a rating: rated matches.'),
  moves: z
    .int()
    .optional()
    .describe('In a game that counts them: the best moves on each solved level, summed. Fewer ranks higher.'),
  levels: z.int().optional().describe('With a score: levels solved.'),
});
export type Standing = z.infer<typeof standing>;

export const getLeaderboard = route({
  method: 'GET',
  path: '/leaderboards/:game',
  summary: 'The best players, or those around one player',
  access: 'anyone',
  query: pageQuery.extend({
    population: z.enum(['human', 'simulated']).default('human'),
    around: z.string().optional().describe('A player id, or `me`. Someone unranked gets an empty page.'),
  }),
  response: pageOf(standing).extend({ total: z.int().describe('How many players are ranked.') }),
});

const unratedReason = z.enum([
  'unfinished',
  'bot',
  'mixed-populations',
  'no-winner',
  'too-short',
  'same-opponent',
  'voided',
]);
export type UnratedReason = z.infer<typeof unratedReason>;

export const getMatchRating = route({
  method: 'GET',
  path: '/matches/:id/rating',
  summary: 'Whether a match was rated, and if not, why',
  access: 'anyone',
  query: z.strictObject({}),
  response: z.object({
    rated: z.boolean(),
    reason: unratedReason
      .nullable()
      .describe(
        '`too-short`: fewer than two players moved. `same-opponent`: in each pair of opponents, one leads by more than 2 wins. `voided`: by support.',
      ),
  }),
});

export const gameProfile = z.object({
  standing: standing.nullable(),
  record: z.array(
    z.object({
      opponents: population.describe('Matches against bots are `simulated`, and are not rated.'),
      won: z.int().describe('Placed first, above somebody.'),
      lost: z.int(),
      drawn: z.int().describe('Everyone was placed alike.'),
      undecided: z.int(),
    }),
  ),
  ratings: z
    .array(z.object({ at: time, matchId: z.string(), rating: z.number(), deviation: z.number() }))
    .describe(
      'After each of the latest 500 rated matches, the oldest first. Private ones are shown to their player and to staff only.',
    ),
  totals: z
    .array(z.object({ key: z.string(), label: z.string(), value: z.number() }))
    .describe(
      "Each of the game's counters that is kept by seat, over the player's finished matches. Those that count a secret are shown to their player and to staff only.",
    ),
});
export type GameProfile = z.infer<typeof gameProfile>;
