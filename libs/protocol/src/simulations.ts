import { z } from 'zod';
import { ruleChanges } from './common';
import { measure, unit } from './figures';
import { route } from './route';

export const MAX_SIMULATED_PLAYERS = 5000;

const trialMeasures = z.record(z.string(), measure.extend({ unit }));
export type TrialMeasures = z.infer<typeof trialMeasures>;

export const simulation = z.object({
  id: z.string(),
  game: z.string(),
  status: z.enum(['running', 'finished', 'failed']),
  players: z.int(),
  playersDone: z.int(),
  matches: z.int(),
  stored: z.boolean().describe('False for a trial of candidate rules.'),
  detail: z.string().nullable().describe('Why it failed.'),
  result: z
    .object({ before: trialMeasures, after: trialMeasures })
    .nullable()
    .describe('For a finished trial: the same simulated players under the current rules and under the candidate.'),
});
export type SimulationRun = z.infer<typeof simulation>;

export const startSimulation = route({
  method: 'POST',
  path: '/simulations',
  summary: 'Start simulated players',
  access: 'designer',
  audited: ['game', 'players'],
  body: z.object({
    game: z.string(),
    players: z.int().min(1).max(MAX_SIMULATED_PLAYERS),
    level: z.union([z.string(), z.int()]).transform(String).optional(),
    changes: ruleChanges.optional(),
    days: z.int().min(1).max(90).default(7).describe('Their play is dated over this many days, up to now.'),
    seed: z.int32().optional(),
  }),
  response: simulation,
  status: 202,
});

export const getSimulation = route({
  method: 'GET',
  path: '/simulations/:id',
  summary: "A simulation's progress",
  access: 'designer',
  response: simulation,
});
