import { z } from 'zod';
import { CONFIDENCES } from '#analytics/confidence';
import { dateOrTime, population, time } from './common';

export const armsCounted = z
  .enum(['control', 'all'])
  .optional()
  .describe("Without a `rulesVersion`: which of experiments' arms are counted. By default, only controls.");

export const analyticsFilter = z.object({
  population: population.default('human'),
  from: dateOrTime.optional(),
  to: dateOrTime.optional(),
  rulesVersion: z.coerce.number().int().min(1).optional(),
  arms: armsCounted,
});
export type AnalyticsFilter = z.infer<typeof analyticsFilter>;

export const tableFormat = z.enum(['json', 'csv']).default('json');
export const tableQuery = analyticsFilter.extend({ format: tableFormat });

export const REPORTED_FIELDS = ['time', 'moves', 'seconds'] as const;
export const missingField = z.enum(REPORTED_FIELDS);
export type MissingField = z.infer<typeof missingField>;

/** Every answer says whose play it counts and how current it is. */
export const basis = z.object({
  population,
  asOf: time.describe('Play up to this time is counted.'),
  behind: z.boolean().describe('The read models are still catching up with the log.'),
  missingFields: z
    .array(missingField)
    .optional()
    .describe('In a reported game: the fields that no attempt has. A period counts only attempts with a `time`.'),
});
export type Basis = z.infer<typeof basis>;

export const confidence = z.enum(CONFIDENCES).describe('Under 30 players, under 100, or more.');

export const slice = z
  .string()
  .describe('Pass it to `GET /matches`, with the game and the same filters, for the matches behind this number.');

export const unit = z.enum(['share', 'count', 'number', 'seconds']).describe('A share runs from 0 to 1.');
export type Unit = z.infer<typeof unit>;

/** A measured number. A share always has its 95% interval. */
export const measure = z.object({
  value: z.number().nullable().describe('Null when there is nothing to measure.'),
  n: z.int().describe('The denominator: how many things it was measured on.'),
  players: z.int().optional().describe('How many players those came from, where that is not `n`.'),
  low: z.number().optional(),
  high: z.number().optional(),
  slice: slice.optional(),
});
export type Measure = z.infer<typeof measure>;

const named = z.object({
  key: z.string(),
  label: z.string().describe('Plain words for a designer.'),
  unit,
  of: z.string().describe('What `n` counts, in the plural, such as "matches" or "first attempts".'),
});
export type Named = z.infer<typeof named>;

const missing = missingField.optional().describe('The field that it needs, and that was not reported.');

export const figure = named.extend(measure.shape).extend({
  missing,
  played: measure
    .optional()
    .describe(
      "Set when the figure is every version's play scored by the current rules: this is what the charts count.",
    ),
  rescored: measure
    .optional()
    .describe('With a `rulesVersion`: the same play by the current rules, where that differs.'),
});
export type Figure = z.infer<typeof figure>;

export const bar = measure.partial({ n: true }).extend({
  label: z.string().describe('Its place on the axis. Bars of different series share a label.'),
  description: z.string().optional().describe('What it stands for, where the label does not say.'),
  series: z.string().optional().describe('Its name in the legend, in a chart of several series.'),
});
export type Bar = z.infer<typeof bar>;

/** A bar chart or histogram; `label` is its title. Bars come in the order of the axis, empty ones included. */
export const chart = named.extend({
  description: z.string().optional(),
  xLabel: z.string(),
  yLabel: z.string(),
  n: z.int(),
  layout: z
    .enum(['columns', 'stacked', 'rows'])
    .describe('Series side by side, series stacked, or a row for each label, for long labels and funnels.'),
  bars: z.array(bar),
  missing,
});
export type Chart = z.infer<typeof chart>;

export const section = z.object({
  key: z.string(),
  title: z.string(),
  description: z.string().optional(),
  figures: z.array(figure),
  charts: z.array(chart),
});
export type Section = z.infer<typeof section>;

/** One figure under the current rules and under a candidate. */
export const comparison = named.extend({
  before: measure,
  after: measure,
  exact: z.boolean().describe('False for an estimate, which rests on the stated assumption.'),
});
export type Comparison = z.infer<typeof comparison>;

/** A change that a chart over time points out. */
export const mark = z.object({
  at: time,
  kind: z.enum(['rules', 'levels', 'schedule', 'experiment']),
  label: z.string().describe('A few plain words.'),
  note: z.string().describe("The designer's note, which may be empty."),
});
export type Mark = z.infer<typeof mark>;
