import { z } from 'zod';
import { ban, pageOf, pageQuery, playerName, population, time } from './common';
import { basis, section, tableFormat } from './figures';
import { oldProfileKeys } from './games/old-profile';
import { gameProfile } from './leaderboards';
import { player } from './players';
import { route } from './route';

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
    .describe('The match that earned it. A solo or private match is named to its player and to staff only.'),
});
export type Achievement = z.infer<typeof achievement>;

export const profile = z.object({
  player: playerName.extend({ population }),
  games: z.record(z.string(), gameProfile),
  ...oldProfileKeys.shape,
  achievements: z.array(achievement),
});
export type Profile = z.infer<typeof profile>;

export const getProfile = route({
  method: 'GET',
  path: '/players/:id',
  summary: "A player's record and achievements; the id may be `me`",
  access: 'anyone',
  personal: 'id',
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
  summary: 'Look players up by id, by outside id or by part of a name, the newest first',
  access: 'support',
  query: pageQuery.extend({ search: z.string().trim().max(200).default('') }),
  response: pageOf(
    player.extend({
      registered: z.boolean(),
      createdAt: time,
      signsInOutside: z.boolean().describe("Through the studio's identity provider."),
    }),
  ).extend({
    reportedOnly: z
      .string()
      .optional()
      .describe('The id of a player with this outside id who has reported attempts and no account.'),
  }),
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
  access: 'support',
  personal: 'id',
  query: pageQuery,
  response: pageOf(timelineEntry),
});

export const downloadMyData = route({
  method: 'GET',
  path: '/me/data',
  summary: 'Everything that the server holds about the player, less the secrets of the games',
  access: 'player',
  response: z.object({
    player: player.extend({ registered: z.boolean(), createdAt: time.nullable(), outsideId: z.string().nullable() }),
    support: z.object({
      ban: ban.nullable(),
      hidden: z.boolean(),
      actions: z.array(
        z.object({ at: time, action: z.string(), details: z.record(z.string(), z.unknown()).nullable() }),
      ),
    }),
    profile,
    careers: z.record(z.string(), z.object({})),
    reported: z.array(
      z.object({
        game: z.string(),
        level: z.string(),
        won: z.boolean(),
        time: time.nullable(),
        moves: z.int().nullable(),
        seconds: z.number().nullable(),
      }),
    ),
    history: z.array(timelineEntry.extend({ game: z.string() })),
  }),
});
