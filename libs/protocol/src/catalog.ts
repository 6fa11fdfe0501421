import { z } from 'zod';
import { LEVEL_CHANGE_KINDS } from '#game/catalog';
import { PREFERENCES } from '#game/levels';
import {
  author,
  commandId,
  gameShaped,
  pageOf,
  pageQuery,
  population,
  ruleChanges,
  time,
  warnings,
  zonedTime,
} from './common';
import { analyticsFilter } from './figures';
import { route } from './route';
import { schedule } from './schedules';

const rules = gameShaped("The game's rules.");
const armName = z.object({ experiment: z.string(), name: z.string() });

export const rulesVersion = z.object({
  version: z.int(),
  rules,
  note: z.string(),
  publishedAt: time,
  changes: ruleChanges.describe('The difference from the version before, as a JSON merge patch.'),
  baseVersion: z.int().optional().describe('That version before it. Arms take numbers too, so it may be far below.'),
  arm: armName.optional().describe("Set for an arm's version, which is never the current one."),
  shipped: armName.optional().describe('The arm that it published.'),
  scheduled: z
    .object({ id: z.string(), edge: z.enum(['start', 'end']) })
    .optional()
    .describe('The schedule that published it.'),
});
export type RulesVersion = z.infer<typeof rulesVersion>;

export const getRules = route({
  method: 'GET',
  path: '/rules/:game',
  summary: 'The current rules, or an earlier version',
  access: 'anyone',
  query: z.object({ version: z.coerce.number().int().min(1).optional() }),
  response: rulesVersion,
});

export const publishRules = route({
  method: 'POST',
  path: '/rules/:game',
  summary: 'Publish a new version of the rules, now or at a set time',
  access: 'designer',
  audited: ['version', 'note', 'startsAt', 'endsAt'],
  body: z
    .object({
      baseVersion: z.int(),
      changes: ruleChanges,
      note: z.string().trim().max(2000).default(''),
      startsAt: zonedTime.nullish().describe('Until a time to come, the answer is the current version.'),
      endsAt: zonedTime.nullish().describe('What it changed then goes back, unless it has been changed again.'),
      commandId: commandId.optional().describe('Sent again, it gets the first answer and publishes nothing.'),
      ...analyticsFilter.shape,
      population: population.optional(),
    })
    .describe('The filter names the play on which the stored prediction is made.'),
  bulk: true,
  response: rulesVersion.extend({ schedule: schedule.optional().describe('With `startsAt` or `endsAt`.'), warnings }),
  status: 201,
});

export const listLevels = route({
  method: 'GET',
  path: '/levels/:game',
  summary: 'The published levels in the order of play, in outline',
  access: 'anyone',
  query: pageQuery.extend({ limit: z.coerce.number().int().min(1).max(5000).default(1000) }),
  response: pageOf(gameShaped("The game's outline of a level.")),
});

export const getLevel = route({
  method: 'GET',
  path: '/levels/:game/:id',
  summary: 'One level; answers, hints and the optimum are for the designer only',
  access: 'anyone',
  response: gameShaped("The game's level."),
});

const levelUpload = z.string().describe('A level file, or `{"files": [{"name", "text"}]}` for a folder of them.');
const preference = z.enum(PREFERENCES);
const preferQuery = z.object({
  prefer: preference
    .optional()
    .describe('Where a file and a tuned rule disagree. By default a tuned par stays, and a changed gate applies.'),
});

export const levelReport = z.object({
  levels: z.array(z.string()),
  report: z.array(z.string()),
  conflicts: z
    .array(z.object({ name: z.string(), tuned: z.number(), file: z.number(), applies: preference }))
    .describe('Where a file and a tuned rule disagree, and whose value players get.'),
});
export type LevelReport = z.infer<typeof levelReport>;

export const publishLevels = route({
  method: 'POST',
  path: '/levels/:game',
  summary: 'Publish levels, all or nothing',
  access: 'designer',
  audited: ['levels'],
  query: preferQuery,
  body: levelUpload,
  upload: true,
  response: levelReport,
  status: 201,
});

export const levelCheck = levelReport.extend({
  predictions: z
    .array(z.object({ level: z.string(), score: z.number() }))
    .describe('For each level that can be scored. A higher score is harder, within one game.'),
});
export type LevelCheck = z.infer<typeof levelCheck>;

export const checkLevels = route({
  method: 'POST',
  path: '/levels/:game/check',
  summary: 'Check levels and publish nothing',
  access: 'designer',
  dryRun: true,
  query: preferQuery,
  body: levelUpload,
  upload: true,
  response: levelCheck,
});

export const importShippedLevels = route({
  method: 'POST',
  path: '/levels/:game/shipped',
  summary: 'Publish the shipped level files that have changed, but for levels that the designer has changed too',
  access: 'designer',
  audited: ['levels'],
  query: preferQuery,
  strict: true,
  response: levelReport,
});

export const withdrawLevel = route({
  method: 'DELETE',
  path: '/levels/:game/:id',
  summary: 'Take a level out of play; its matches, and what was earned on it, stay',
  access: 'designer',
  strict: true,
  response: levelReport,
});

const changedValue = z.object({ rule: z.array(z.string()), before: z.unknown(), after: z.unknown() });
export type ChangedValue = z.infer<typeof changedValue>;

export const changesInForce = z
  .array(changedValue)
  .describe("Each value that changed for players, by its path in the rules, with the levels' own values of that time.");

export const MAX_LEVELS_NAMED = 50;

export const levelChange = z.object({
  number: z.int(),
  kind: z.enum(LEVEL_CHANGE_KINDS),
  publishedAt: time,
  author,
  rulesVersion: z.int().describe('The version that was current once it was made.'),
  rolledBack: z.int().nullable().describe('For a rollback: the number of the change that it undid.'),
  state: z
    .enum(['in-force', 'undone', 'superseded'])
    .describe(
      'Whether its levels are as it left them, as it found them, or neither. Only the first can be rolled back.',
    ),
  inForce: changesInForce,
  count: z.int().describe('How many levels it changed.'),
  levels: z
    .array(
      z.object({
        id: z.string(),
        change: z.enum(['added', 'replaced', 'withdrawn']),
        differences: z.array(z.string()),
      }),
    )
    .describe(`The first ${MAX_LEVELS_NAMED} of them.`),
});
export type LevelChange = z.infer<typeof levelChange>;

export const listLevelChanges = route({
  method: 'GET',
  path: '/level-changes/:game',
  summary: 'Uploads, edits, withdrawals and rollbacks of levels, the newest first',
  access: 'analyst',
  query: pageQuery.extend({ rulesVersion: analyticsFilter.shape.rulesVersion }),
  strict: true,
  response: pageOf(levelChange),
});

export const rollBackLevels = route({
  method: 'POST',
  path: '/level-changes/:game/:number/rollback',
  summary: 'Put levels back as a change found them, with the rules that it altered',
  access: 'designer',
  audited: ['levels'],
  strict: true,
  response: levelReport,
});
