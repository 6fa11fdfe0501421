import { z } from 'zod';
import { DEFAULT_PAR_TARGET, PAR_VERDICTS } from '#analytics/par';
import { basis, chart, confidence, figure, section, slice, tableQuery } from './figures';
import { route } from './route';

export const getAudience = route({
  method: 'GET',
  path: '/analytics/:game/audience',
  summary: 'How many players of each population have played',
  access: 'analyst',
  response: z.object({ human: z.int(), simulated: z.int(), playtest: z.int() }),
});

export const levelDifficulty = z.object({
  level: z.string(),
  title: z.string(),
  group: z.string().describe('Its world or pack.'),
  players: z.int().describe('First attempts that have ended or gone idle: one for each player.'),
  pending: z.int().describe('First attempts still being played.'),
  difficulty: z.number().nullable().describe('The share of first attempts not solved cleanly.'),
  low: z.number(),
  high: z.number(),
  confidence,
  neighbours: z.number().nullable().describe('The median difficulty of up to three levels on each side.'),
  spike: z.boolean(),
  reached: z.int().describe('Players who started it, on this board or an earlier one, as for `cleared` and `left`.'),
  cleared: z.int().describe('Players who solved it in the end.'),
  left: z.int().describe('Players who never solved it and are not playing it now.'),
  attemptsPerSolve: z.number().nullable(),
  medianSeconds: z.number().nullable(),
  movesOverOptimum: z
    .number()
    .nullable()
    .describe('For the designer, where the optimum is known: the mean over solved first attempts.'),
  missesPerWord: z.number().nullable().describe('In a game that counts misses: for each thing found.'),
  hintsPerAttempt: z.number().nullable(),
  slice: slice.describe('The first attempts.'),
});
export type LevelDifficulty = z.infer<typeof levelDifficulty>;

export const getDifficulty = route({
  method: 'GET',
  path: '/analytics/:game/difficulty',
  summary: "Every level's difficulty, in the order of play",
  access: 'analyst',
  query: tableQuery,
  response: basis.extend({ items: z.array(levelDifficulty) }),
});

export const getLevelAnalytics = route({
  method: 'GET',
  path: '/analytics/:game/levels/:id',
  summary: 'How one level is played',
  access: 'analyst',
  query: tableQuery,
  response: basis.extend({
    summary: levelDifficulty,
    figures: z.array(figure),
    charts: z
      .array(chart)
      .describe('With par, the first is `moves`: a bar for each count from the optimum, then "Did not solve".'),
  }),
});

export const getBonuses = route({
  method: 'GET',
  path: '/analytics/:game/bonuses',
  summary: "The distributions of a game's bonuses and rewards",
  access: 'analyst',
  query: tableQuery.extend({
    versions: z
      .enum(['newest', 'all'])
      .default('newest')
      .describe('Without a `rulesVersion`: whether to pool payouts under different rules, and by default all arms.'),
  }),
  response: basis.extend({
    matches: z.int(),
    players: z.int(),
    sections: z.array(section),
    rulesVersion: z
      .int()
      .nullable()
      .describe('The one version that is counted, and that the slices need; null for all.'),
    versionsPlayed: z.array(z.int()).describe('Versions with a finished match in this population and period.'),
  }),
});

const parQuery = tableQuery.extend({
  target: z.coerce
    .number()
    .min(0)
    .max(1)
    .default(DEFAULT_PAR_TARGET)
    .describe('The share of first attempts that earn three stars.'),
});

export const parAdvice = z.object({
  level: z.string(),
  title: z.string(),
  verdict: z.enum(PAR_VERDICTS),
  par: z.int().nullable().describe('The recommended par.'),
  achieved: z.number().nullable().describe('The share of first attempts solved within it.'),
  achievedLow: z.number().nullable(),
  achievedHigh: z.number().nullable(),
  players: z.int().describe('First attempts counted.'),
  confidence,
  rangeLow: z.int().nullable().describe('The smallest plausible par.'),
  rangeHigh: z.int().nullable().describe('The largest; null when the range is open above.'),
  optimum: z.int().nullable().describe("Null for a demo's visitor."),
  optimumExceedsTarget: z.boolean().describe('Even a par at the optimum gives more than the target.'),
  currentPar: z.int(),
  current: z.number().nullable().describe('The share solved within the current par.'),
  currentLow: z.number(),
  currentHigh: z.number(),
  solved: z.number().nullable().describe('The share solved at all, which no par can pass.'),
  missing: z.literal('moves').optional().describe('No win at this level was reported with its moves.'),
});
export type ParAdvice = z.infer<typeof parAdvice>;

export const getParAdvice = route({
  method: 'GET',
  path: '/analytics/:game/par',
  summary: 'The par that gives a target three-star rate',
  access: 'analyst',
  query: parQuery.extend({ level: z.string() }),
  response: basis.extend(parAdvice.shape).extend({
    target: z.number(),
    curve: z
      .array(z.object({ par: z.int(), share: z.number(), low: z.number(), high: z.number() }))
      .describe('From the optimum, or for a visitor the shortest solve, to the longest.'),
  }),
});

export const listParAdvice = route({
  method: 'GET',
  path: '/analytics/:game/pars',
  summary: "Every level's recommended par, in the order of play",
  access: 'analyst',
  query: parQuery,
  response: basis.extend({ target: z.number(), items: z.array(parAdvice) }),
});

export const concern = z.object({
  kind: z.enum(['spike', 'par', 'unreachable', 'leaving']),
  level: z.string(),
  title: z.string(),
  value: z
    .number()
    .describe(
      'The difficulty, the three-star rate at the current par, the share solved at all, or the share who left for good.',
    ),
  low: z.number(),
  high: z.number(),
  expected: z
    .number()
    .describe(
      "The neighbours' difficulty, the rate at the recommended par, the target, or the neighbours' share. The gap from `value` ranks the list.",
    ),
  players: z.int(),
  confidence,
  currentPar: z.int().nullable(),
  par: z.int().nullable(),
});
export type Concern = z.infer<typeof concern>;

export const getAttention = route({
  method: 'GET',
  path: '/analytics/:game/attention',
  summary: 'Spikes, pars that are off and levels where players leave, the worst first',
  access: 'analyst',
  query: parQuery.extend({ kind: concern.shape.kind.optional().describe('Lists this kind alone.') }),
  response: basis.extend({ items: z.array(concern) }),
});
