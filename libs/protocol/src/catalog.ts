import { z } from 'zod';
import { gameShaped, pageOf, pageQuery, time } from './common';
import { route } from './route';

const rules = gameShaped("The game's rules.");
export const ruleChanges = z.record(z.string(), z.unknown()).describe('A JSON merge patch of the rules.');

export const rulesVersion = z.object({
  version: z.int(),
  rules,
  note: z.string(),
  publishedAt: time,
  changes: ruleChanges.describe('The difference from the version before, as a JSON merge patch.'),
});
export type RulesVersion = z.infer<typeof rulesVersion>;

export const getServer = route({
  method: 'GET',
  path: '/server',
  summary: 'What this server hosts',
  access: 'anyone',
  response: z.object({
    version: z.string(),
    demo: z.boolean(),
    now: time,
    games: z.array(z.object({ id: z.string(), title: z.string() })),
  }),
});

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
  summary: 'Publish a new version of the rules',
  access: 'designer',
  body: z.object({ baseVersion: z.int(), changes: ruleChanges, note: z.string().trim().max(2000).default('') }),
  response: rulesVersion,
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
const levelReport = z.object({ levels: z.array(z.string()), report: z.array(z.string()) });

export const publishLevels = route({
  method: 'POST',
  path: '/levels/:game',
  summary: 'Publish levels, all or nothing',
  access: 'designer',
  body: levelUpload,
  upload: true,
  response: levelReport,
  status: 201,
});

export const checkLevels = route({
  method: 'POST',
  path: '/levels/:game/check',
  summary: 'Check levels and publish nothing',
  access: 'designer',
  body: levelUpload,
  upload: true,
  response: levelReport,
});
