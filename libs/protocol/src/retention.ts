import { z } from 'zod';
import { basis, confidence, mark, slice, tableQuery } from './figures';
import { route } from './route';

const date = z.iso.date().describe('In UTC.');
const marks = z.array(mark).describe('What has changed for players, the oldest first.');

export const retentionDay = z.object({
  day: z.int().describe('Days since the date of first play.'),
  players: z.int().describe('Those for whom this day is over.'),
  returned: z.int().describe('Those of them who played on exactly this day.'),
  rate: z.number().nullable().describe('Null while this day is over for nobody.'),
  low: z.number(),
  high: z.number(),
  slice: slice.describe("Each returning player's first match of that day."),
});
export type RetentionDay = z.infer<typeof retentionDay>;

export const cohort = z.object({
  date: date.describe('The UTC date of first play, or the Monday of its week.'),
  players: z.int(),
  slice: slice.describe("Each player's first match."),
  days: z.array(retentionDay).describe('From day 0, as far as is over for any of them.'),
});
export type Cohort = z.infer<typeof cohort>;

export const COHORT_SPANS = ['day', 'week'] as const;
export type CohortSpan = (typeof COHORT_SPANS)[number];

export const getRetention = route({
  method: 'GET',
  path: '/analytics/:game/retention',
  summary: 'The share of players who play again on each day after their first',
  access: 'analyst',
  query: tableQuery.extend({
    days: z.coerce.number().int().min(1).max(180).default(30).describe('The last day of the curve.'),
    cohort: z.enum(COHORT_SPANS).default('day').describe('Groups players by the day or the week of their first play.'),
    table: z.enum(['days', 'cohorts']).default('days').describe('Which one `format=csv` gives.'),
  }),
  response: basis.extend({ days: z.array(retentionDay), cohorts: z.array(cohort), marks }),
});

export const dailyActivity = z.object({
  date,
  active: z.int().describe('Players who played on this date.'),
  new: z.int().describe('Those of them who had never played before it.'),
  finished: z.boolean().describe('False for today, whose numbers may still grow.'),
  slice: slice.describe("Each active player's first match of the day."),
  newSlice: slice,
  returningSlice: slice,
});
export type DailyActivity = z.infer<typeof dailyActivity>;

export const getActivity = route({
  method: 'GET',
  path: '/analytics/:game/activity',
  summary: 'Active and new players on each day',
  access: 'analyst',
  query: tableQuery,
  response: basis.extend({ items: z.array(dailyActivity), marks }),
});

export const levelLeaving = z.object({
  level: z.string(),
  title: z.string(),
  players: z.int().describe('Those who reached it long enough ago to have been idle for 7 days.'),
  pending: z.int().describe('Those who reached it since.'),
  left: z.int().describe('Those of `players` who played no level after it, and have been idle for 7 days.'),
  leftUncleared: z.int(),
  leftCleared: z.int(),
  rate: z.number().nullable().describe('`left` as a share of `players`.'),
  low: z.number(),
  high: z.number(),
  confidence,
  last: z.boolean().describe("It is the game's last level, so those who cleared it have finished."),
  neighbours: z.number().nullable().describe('The median rate of up to three levels on each side.'),
  flagged: z.boolean().describe('Clearly more leave here than at the levels around it.'),
  slice: slice.describe('The last attempt of each who left.'),
  unclearedSlice: slice,
  clearedSlice: slice,
  playersSlice: slice.describe('The first attempt of each of `players`.'),
});
export type LevelLeaving = z.infer<typeof levelLeaving>;

export const getLeaving = route({
  method: 'GET',
  path: '/analytics/:game/leaving',
  summary: 'The share of players who leave for good at each level, in the order of play',
  access: 'analyst',
  query: tableQuery,
  response: basis.extend({ items: z.array(levelLeaving) }),
});
