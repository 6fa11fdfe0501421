import { z } from 'zod';
import { changesInForce, levelChange, rulesVersion } from './catalog';
import { author, pageOf, population, ruleChanges } from './common';
import { analyticsFilter, basis, comparison, confidence, measure, tableFormat, tableQuery, unit } from './figures';
import { route } from './route';
import { schedule } from './schedules';

export const getThreshold = route({
  method: 'GET',
  path: '/analytics/:game/threshold',
  summary: 'History re-scored at every legal value of a rule, and the value nearest a target',
  access: 'analyst',
  query: tableQuery.extend({
    rule: z.string().describe("One of the game's `thresholds` in `GET /server`."),
    target: z.coerce.number().min(0).optional().describe('In the unit of the curve.'),
  }),
  response: basis.extend({
    rule: z.string(),
    label: z.string().describe('What the curve measures.'),
    unit,
    of: z.string().describe('What `n` counts, in the plural.'),
    players: z.int(),
    confidence,
    assumption: z.string().nullable().describe('Null when the curve is exact.'),
    current: z.number(),
    target: z.number().nullable(),
    recommended: z.number().nullable().describe('Null without a target, or with too few players.'),
    achieved: z.number().nullable().describe('The curve at the recommended value.'),
    curve: z.array(measure.extend({ threshold: z.number() })),
  }),
});

export const previewRules = route({
  method: 'POST',
  path: '/rules/:game/preview',
  summary: 'Re-score history under candidate rules; a change to play itself is refused as `needs-simulation`',
  access: 'analyst',
  dryRun: true,
  query: tableQuery,
  body: z
    .object({ changes: ruleChanges, ...analyticsFilter.shape, population: population.optional() })
    .describe('A filter given here wins over the same one in the query.'),
  bulk: true,
  response: basis.extend({
    baseVersion: z.int().describe('The current version, which `before` is scored by.'),
    matches: z.int(),
    players: z.int(),
    changedMatches: z.int(),
    before: z.record(z.string(), z.number()).describe('Totals by name, such as `bonusPoints` or `stars`.'),
    after: z.record(z.string(), z.number()),
    figures: z.array(comparison).describe('Shares and means, which later play can be set beside; the chief one first.'),
    assumption: z.string().nullable().describe('What the estimates rest on; null when all is exact.'),
    changed: z
      .array(z.object({ id: z.string(), level: z.string().nullable(), before: z.number(), after: z.number() }))
      .describe('Up to 50 of the matches that would differ.'),
    changedLabel: z.string().describe('What `before` and `after` of a changed match count, such as "Stars".'),
  }),
});

/** What a publication stores: the preview of its changes, with the filter that it was made under. */
export const prediction = analyticsFilter.extend({ population, figures: z.array(comparison) });
export type Prediction = z.infer<typeof prediction>;

export const rulesHistoryItem = rulesVersion.extend({
  author,
  inForce: changesInForce,
  levelChanges: pageOf(levelChange).describe('Made under this version. `GET /level-changes/:game` has further pages.'),
  prediction: prediction
    .extend({
      figures: z.array(
        comparison.extend({ observed: measure.describe('The same figure, over play under this version.') }),
      ),
    })
    .nullable(),
});
export type RulesHistoryItem = z.infer<typeof rulesHistoryItem>;

export const MAX_VERSIONS_PER_PAGE = 50;

export const getRulesHistory = route({
  method: 'GET',
  path: '/rules/:game/history',
  summary: 'Versions of the rules, the newest first, with predicted beside observed',
  access: 'analyst',
  query: z.object({
    population: population.optional().describe("Whose play is observed; by default, the prediction's population."),
    cursor: z.coerce.number().int().min(1).optional().describe('The `next` of the page before.'),
    limit: z.coerce.number().int().min(1).max(MAX_VERSIONS_PER_PAGE).default(10),
    format: tableFormat,
  }),
  response: basis.omit({ population: true }).extend({
    items: z.array(rulesHistoryItem),
    next: z.string().nullable(),
    upcoming: z.array(schedule.extend({ author })).describe('The schedules that will still change the rules.'),
    defaults: ruleChanges.describe(
      "What holds where the rules set nothing, such as each level's own par, as the levels are now.",
    ),
  }),
});
