import { z } from 'zod';
import { pageOf, pageQuery, playerName, population, time } from './common';
import { basis, section, tableFormat } from './figures';
import { player } from './players';
import { route } from './route';

export const standing = z.object({
  rank: z.int().describe('Equal results share a rank.'),
  player: playerName,
  score: z
    .number()
    .describe('A Glicko-2 rating for Mine-Seeker, stars for Collapse Logic, lifetime coins for WordPlay.'),
  deviation: z.number().optional().describe("Mine-Seeker: the rating's deviation."),
  matches: z.int().optional().describe('Mine-Seeker: rated matches.'),
  moves: z
    .int()
    .optional()
    .describe('Collapse Logic: the best moves on each solved level, summed. Fewer ranks higher.'),
  levels: z.int().optional().describe('The solo games: levels solved.'),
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

const unratedReason = z.enum(['unfinished', 'bot', 'mixed-populations', 'no-winner', 'too-short', 'same-opponent']);
export type UnratedReason = z.infer<typeof unratedReason>;

export const getMatchRating = route({
  method: 'GET',
  path: '/matches/:id/rating',
  summary: 'Whether a Mine-Seeker match was rated, and if not, why',
  access: 'anyone',
  query: z.strictObject({}),
  response: z.object({
    rated: z.boolean(),
    reason: unratedReason
      .nullable()
      .describe('`too-short`: a player never moved. `same-opponent`: one of the two leads by more than 2 wins.'),
  }),
});

export const achievement = z.object({
  id: z.string(),
  game: z.string(),
  title: z.string(),
  description: z.string(),
  goal: z.int(),
  progress: z.int().describe('From 0 to the goal.'),
  earnedAt: time.nullable(),
  matchId: z
    .string()
    .nullable()
    .describe('The match that earned it. A solo match is named to its player and the designer only.'),
});
export type Achievement = z.infer<typeof achievement>;

export const profile = z.object({
  player: playerName.extend({ population }),
  mineseeker: z.object({
    standing: standing.nullable(),
    record: z.array(
      z.object({
        opponents: population.describe('Matches against bots are `simulated`, and are not rated.'),
        won: z.int(),
        lost: z.int(),
        undecided: z.int(),
      }),
    ),
    ratings: z
      .array(z.object({ at: time, matchId: z.string(), rating: z.number(), deviation: z.number() }))
      .describe('After each of the latest 500 rated matches, the oldest first.'),
    bonuses: z.object({
      bonusPoints: z.number(),
      blindHits: z.int(),
      edgeMines: z.int(),
      endgameMines: z.int(),
      safeCellBonus: z.number(),
      chainBest: z.int(),
      biggestReveal: z.int(),
    }),
  }),
  collapse: z.object({ standing: standing.nullable() }),
  wordplay: z.object({ standing: standing.nullable() }),
  achievements: z.array(achievement),
});
export type Profile = z.infer<typeof profile>;

export const getProfile = route({
  method: 'GET',
  path: '/players/:id',
  summary: "A player's record and achievements; the id may be `me`",
  access: 'anyone',
  response: profile,
});

export const getAchievementAnalytics = route({
  method: 'GET',
  path: '/analytics/achievements',
  summary: "The share of each game's players who have earned each achievement",
  access: 'analyst',
  query: z.object({ population: population.default('human'), format: tableFormat }),
  response: basis.extend({ sections: z.array(section).describe('One for each game.') }),
});

export const findPlayers = route({
  method: 'GET',
  path: '/players',
  summary: 'Look players up by id or by part of a name, the newest first',
  access: 'designer',
  query: pageQuery.extend({ search: z.string().trim().max(200).default('') }),
  response: pageOf(player.extend({ registered: z.boolean(), createdAt: time })),
});

export const timelineEntry = z.object({
  at: time,
  matchId: z.string().nullable(),
  events: z.array(z.looseObject({ type: z.string() }) as z.ZodType<{ type: string }>),
});
export type TimelineEntry = z.infer<typeof timelineEntry>;

export const getTimeline = route({
  method: 'GET',
  path: '/players/:id/timeline/:game',
  summary: "Every command of a player's career in a solo game, the newest first",
  access: 'designer',
  query: pageQuery,
  response: pageOf(timelineEntry),
});

export const downloadMyData = route({
  method: 'GET',
  path: '/me/data',
  summary: 'Everything that the server holds about the player, less the secrets of the games',
  access: 'player',
  response: z.object({
    player: player.extend({ registered: z.boolean(), createdAt: time.nullable() }),
    profile,
    careers: z.record(z.string(), z.object({})),
    history: z.array(timelineEntry.extend({ game: z.string() })),
  }),
});
