import { z } from 'zod';
import { SCHEDULE_ENDINGS } from '#game/catalog';
import { pageOf, pageQuery, ruleChanges, time } from './common';
import { route } from './route';

export const schedule = z.object({
  id: z.string(),
  status: z
    .enum(['upcoming', 'active', ...SCHEDULE_ENDINGS])
    .describe('`done`: it has made all of its changes. `missed`: no server ran between its start and its end.'),
  reason: z.string().nullable().describe('Why it `failed`.'),
  changes: ruleChanges,
  note: z.string(),
  startsAt: time,
  endsAt: time.nullable(),
  startVersion: z.int().nullable().describe('The version of the rules that its start published.'),
  endVersion: z.int().nullable().describe('The one that its end published; null too if nothing was left to put back.'),
});
export type Schedule = z.infer<typeof schedule>;

export const listSchedules = route({
  method: 'GET',
  path: '/schedules/:game',
  summary: 'Scheduled changes of the rules, the newest first',
  access: 'analyst',
  query: pageQuery.extend({ open: z.stringbool().optional().describe('Only those that are `upcoming` or `active`.') }),
  strict: true,
  response: pageOf(schedule),
});

export const cancelSchedule = route({
  method: 'DELETE',
  path: '/schedules/:game/:id',
  summary: 'Cancel an upcoming change, or end an active one now',
  access: 'designer',
  strict: true,
  response: schedule,
});
