import { z } from 'zod';
import { VERDICTS } from '#analytics/confidence';
import { GOALS } from '#game/catalog';
import { changesInForce } from './catalog';
import { author, commandId, pageOf, pageQuery, population, ruleChanges, time } from './common';
import { basis, measure, slice, tableFormat } from './figures';
import { route } from './route';

export const MAX_ARMS = 8;
export const MAX_LEVELS_PER_ARM = 20;
export const MAX_PLANNED_PLAYERS = 1e9;

const metricKey = z
  .string()
  .max(300)
  .describe(
    '`retention-1`, `retention-7`, `levels-cleared`, `matches`, `counter:NAME`, or with `:LEVEL` after it, ' +
      '`reached`, `clean-solve` or `three-stars`. `GET /experiments/:game` lists those that a game has.',
  );

export const metric = z.object({
  key: z.string(),
  label: z.string(),
  unit: z.enum(['share', 'number']),
  of: z.string().describe('What `n` counts, in the plural.'),
});
export type Metric = z.infer<typeof metric>;

const goal = z.enum(GOALS).describe('Which way is better.');
const unit = z.enum(['player', 'match']).describe('What is assigned to an arm, and what every `players` here counts.');
const share = z.number().gt(0).max(1).describe('Of all players, those who take part. The rest get the current rules.');
const name = (longest: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(longest)
    .regex(/^\P{Cc}*$/u, 'must be one line of text');

const arm = z.object({
  name: z.string(),
  rulesVersion: z.int(),
  weight: z.number(),
  changes: ruleChanges,
  inForce: changesInForce,
  levels: z.array(z.object({ id: z.string(), differences: z.array(z.string()) })).describe('Those that it replaces.'),
});

export const experiment = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(['running', 'stopped']),
  baseVersion: z.int(),
  metric: z.string(),
  metricLabel: z.string(),
  goal,
  unit,
  plannedPlayers: z.int(),
  share,
  startedAt: time,
  author,
  stoppedAt: time.nullable(),
  shipped: z.object({ arm: z.string(), rulesVersion: z.int(), at: time }).nullable(),
  shippable: z.boolean().describe('No arm has been shipped, and nothing that the arms rest on has changed since.'),
  arms: z.array(arm).describe('The first is the control.'),
});
export type Experiment = z.infer<typeof experiment>;

const verdict = z.enum(VERDICTS);

const difference = z.object({ difference: z.number(), low: z.number(), high: z.number() });

const armMeasure = z.object({
  result: measure.describe('With an ordinary 95% interval. Its `value` is null after a sample-ratio mismatch.'),
  against: difference
    .nullable()
    .describe(
      'This arm less the control, valid however often you look. Null for the control, or with too few players.',
    ),
});

export const experimentResults = basis.extend(experiment.shape).extend({
  verdict: verdict.describe('Of all arms: `better` if any is, `worse` if all are.'),
  winner: z.string().nullable().describe('The arm that the result favours, which may be the control.'),
  players: z.int().describe('Who have entered.'),
  counted: z.int().describe('Of those, whose metric is known. For retention, their day must be over.'),
  sampleRatio: z.object({ p: z.number() }),
  measured: metric,
  arms: z.array(
    arm.extend(armMeasure.shape).extend({
      players: z.int(),
      counted: z.int(),
      verdict: verdict.nullable().describe('Null for the control.'),
      timeline: z
        .array(difference.extend({ at: time, players: z.int() }))
        .describe('`against`, over those who had entered by each time, with all that they have done since.'),
      replays: z.array(z.object({ label: z.string(), n: z.int(), slice })).describe('A match for each of `n` players.'),
    }),
  ),
  context: z
    .array(metric.extend({ arms: z.array(armMeasure) }))
    .describe('The other metrics. They decide nothing: among many, one will differ by chance.'),
});
export type ExperimentResults = z.infer<typeof experimentResults>;

export const listExperiments = route({
  method: 'GET',
  path: '/experiments/:game',
  summary: 'Experiments without their results, the newest first, and the metrics that a new one may have',
  access: 'analyst',
  query: pageQuery,
  strict: true,
  response: pageOf(experiment).extend({
    unit,
    metrics: z.array(metric.extend({ perLevel: z.boolean().describe('The key takes `:LEVEL` after it.') })),
  }),
});

export const startExperiment = route({
  method: 'POST',
  path: '/experiments/:game',
  summary: 'Start an experiment; a game runs one at a time',
  access: 'designer',
  audited: ['name'],
  body: z.object({
    name: name(120),
    baseVersion: z.int(),
    metric: metricKey,
    goal: goal.default('increase'),
    plannedPlayers: z.int().min(2).max(MAX_PLANNED_PLAYERS).describe('In all arms together.'),
    share: share.default(1),
    arms: z
      .array(
        z.strictObject({
          name: name(60),
          changes: ruleChanges.default({}),
          levels: z
            .union([z.array(z.looseObject({})), z.looseObject({})], {
              error: 'must be a list of levels, or what an upload of levels holds',
            })
            .optional()
            .describe(`Replaces up to ${MAX_LEVELS_PER_ARM} levels in play: a list of them, or what an upload takes.`),
          weight: z.number().min(0.001).max(1000).default(1).describe("Its size, relative to the other arms' weights."),
        }),
      )
      .min(2)
      .max(MAX_ARMS)
      .describe('The first is the control.'),
    commandId: commandId.optional().describe('Sent again, it gets the same experiment and starts nothing.'),
  }),
  bulk: true,
  strict: true,
  response: experiment,
  status: 201,
});

export const planExperiment = route({
  method: 'GET',
  path: '/experiments/:game/plan',
  summary: "How many players and days an experiment would take, at the last four weeks' traffic",
  access: 'analyst',
  query: z.object({
    metric: metricKey,
    effect: z.coerce
      .number()
      .min(1e-4)
      .max(1e9)
      .optional()
      .describe("The smallest difference worth finding, in the metric's unit. By default 0.05, or a tenth of a mean."),
    goal: goal.default('increase'),
    arms: z.coerce.number().int().min(2).max(MAX_ARMS).default(2).describe('Of equal weight.'),
    share: z.coerce.number().pipe(share).default(1),
    population: population.default('human'),
  }),
  strict: true,
  response: basis.extend({
    unit,
    measured: metric,
    baseline: z
      .number()
      .nullable()
      .describe("Today's value. Null without enough play; a share is then taken as a half."),
    effect: z.number().nullable().describe('Less than was asked, if a share has no room for that.'),
    plannedPlayers: z.int().nullable().describe('In all arms, to find the effect four times in five. Null if unknown.'),
    fixedPlayers: z.int().nullable().describe('What a test would need that is looked at only once, at its end.'),
    days: z.int().nullable().describe('Until all of them are counted. Null when traffic would never bring them.'),
    playersPerDay: z.number().describe('New ones, who take part.'),
  }),
});

const resultsQuery = z.object({ population: population.default('human') });

export const getExperiment = route({
  method: 'GET',
  path: '/experiments/:game/:id',
  summary: 'An experiment with its results',
  access: 'analyst',
  query: resultsQuery.extend({ format: tableFormat }),
  strict: true,
  response: experimentResults,
});

export const stopExperiment = route({
  method: 'POST',
  path: '/experiments/:game/:id/stop',
  summary: "Stop an experiment, and with `ship` publish one arm's rules and levels, now or later",
  access: 'designer',
  audited: ['name', 'ship'],
  query: resultsQuery,
  body: z.object({ ship: z.string().max(60).nullish().describe("An arm's name.") }).default({}),
  strict: true,
  response: experimentResults,
});
