import { z } from 'zod';
import { time } from './common';
import { basis, confidence, slice, tableQuery } from './figures';
import { route } from './route';

const score = z.number().describe('Higher is harder. It compares only with other scores of the same game.');

export const levelPrediction = z.object({
  level: z.string(),
  title: z.string(),
  group: z.string().describe('Its world or pack.'),
  score: score.nullable().describe("Higher is harder. Null where there is none, and for a demo's visitor."),
  rank: z.int().nullable().describe("Its score's place among the game's levels, from 1 for the easiest."),
  predicted: z.number().nullable().describe('The difficulty that its score stands for, once the game is calibrated.'),
  predictedLow: z.number().nullable().describe('Four levels in five should fall within this range.'),
  predictedHigh: z.number().nullable(),
  published: z
    .object({
      at: time,
      score: score.nullable().describe("Null for a demo's visitor."),
      predicted: z.number().nullable().describe("Null unless people's play had calibrated the game by then."),
      predictedLow: z.number().nullable(),
      predictedHigh: z.number().nullable(),
    })
    .nullable()
    .describe('The prediction that was stored when this content was published.'),
  players: z.int().describe('First attempts that have ended or gone idle: one for each player.'),
  difficulty: z.number().nullable().describe('The share of them not solved cleanly.'),
  low: z.number(),
  high: z.number(),
  confidence,
  slice: slice.describe('The first attempts.'),
});
export type LevelPrediction = z.infer<typeof levelPrediction>;

const correlation = z.object({
  value: z.number().nullable().describe("Spearman's correlation with difficulty; null while nothing varies."),
  low: z.number(),
  high: z.number(),
  n: z.int().describe('Levels that 30 players have played.'),
});

export const predictionRecord = z.object({
  predictor: correlation,
  baseline: correlation.describe('On the same levels. One with no known optimum counts as the longest.'),
  baselineName: z.string().describe('Plain words, such as "the shortest solution\'s length".'),
});
export type PredictionRecord = z.infer<typeof predictionRecord>;

export const getPredictions = route({
  method: 'GET',
  path: '/analytics/:game/predictions',
  summary: "Every level's predicted difficulty beside what players did, in the order of play",
  access: 'analyst',
  query: tableQuery,
  response: basis.extend({
    items: z.array(levelPrediction),
    pending: z.int().describe('Levels whose score is still being worked out. Ask again for them.'),
    record: predictionRecord,
    calibration: z
      .object({
        scores: z.array(score).describe('Of all levels, from the lowest.'),
        played: z.int().describe('Levels that 30 players have played. A fit takes ten.'),
        fit: z
          .object({ intercept: z.number(), slope: z.number(), margin: z.number() })
          .nullable()
          .describe('The log-odds of difficulty are `intercept + slope * score`, give or take `margin`.'),
      })
      .nullable()
      .describe("Places a new score. Null for a demo's visitor."),
  }),
});
