import { z } from 'zod';
import { EFFECTS } from '#game/game';
import { gameShaped, time } from './common';
import { route } from './route';

export const gameDescription = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string().nullable(),
  reported: z.boolean().describe('Its rules run elsewhere, so it has results and no play.'),
  shapes: z.enum(['puzzle', 'table']).nullable().describe("Which kit's forms its views, events and commands have."),
  board: z
    .object({ script: z.string(), style: z.string().nullable() })
    .nullable()
    .describe("The paths of its board's ES module and style sheet, to append to the server's address."),
  seats: z.object({ min: z.int(), max: z.int() }),
  rules: gameShaped('The JSON Schema of its rules.'),
  start: gameShaped('The JSON Schema of the options that start a match.'),
  commands: gameShaped('The JSON Schema of what a player may send to a match.'),
  affects: z
    .record(z.string(), z.enum(EFFECTS))
    .describe('By rule: whether a change needs a simulation, is previewed exactly, or is estimated.'),
  has: z
    .object({
      levels: z.boolean(),
      career: z.boolean(),
      moves: z.boolean(),
      difficulty: z.boolean(),
      bonuses: z.boolean(),
      achievements: z.boolean(),
      simulation: z.boolean(),
      coins: z.boolean(),
      offline: z.boolean().describe('Whether attempts can be played offline, and uploaded.'),
    })
    .describe('Which of these routes and pages have anything to say of it.'),
  editor: z
    .object({
      fields: gameShaped("The JSON Schema of a level's own fields.").nullable(),
      paints: z.boolean().describe('Its levels can be painted, and get suggested fixes.'),
      reorders: z.boolean(),
    })
    .nullable(),
  par: z.object({ rule: z.string().describe('Sets pars, by level id.') }).nullable(),
  missesPer: z.string().nullable().describe('What `missesPerWord` counts misses against.'),
  thresholds: z.array(z.object({ rule: z.string(), label: z.string(), axis: z.string() })),
  leaderboard: z
    .object({ by: z.enum(['rating', 'score']), label: z.string(), method: z.string(), wayIn: z.string() })
    .nullable(),
});
export type GameDescription = z.infer<typeof gameDescription>;

export const getServer = route({
  method: 'GET',
  path: '/server',
  summary: 'What this server hosts',
  access: 'anyone',
  response: z.object({ version: z.string(), demo: z.boolean(), now: time, games: z.array(gameDescription) }),
});
