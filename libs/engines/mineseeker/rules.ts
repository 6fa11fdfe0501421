import { z } from 'zod';
import type { Effect } from '#game/game';
import { MINES, MINES_TO_WIN } from './board';

const points = z
  .number()
  .min(0)
  .max(100)
  .refine((value) => Math.round(value * 10) / 10 === value, 'expected a multiple of 0.1')
  .meta({ multipleOf: 0.1 });

export const rulesSchema = z.strictObject({
  blindHitPoints: points.describe('Points for a mine with no open clue beside it.'),
  edgeMinePoints: points.describe('Points for a mine in the outermost rows or columns.'),
  endgameThreshold: z.int().min(0).max(MINES).describe('The endgame begins when this many mines are left.'),
  endgamePoints: points.describe('Points for a mine found in the endgame.'),
  safeCellMinimum: z.int().min(1).max(50).describe('The fewest cells that one click must open to earn points.'),
  safeCellPoints: points.describe('Points for each cell that such a click opens.'),
  bombDeficit: z
    .int()
    .min(1)
    .max(MINES_TO_WIN - 1)
    .describe('How many mines behind a player must be to use the bomb.'),
});

export type Rules = z.infer<typeof rulesSchema>;

export const DEFAULT_RULES: Rules = {
  blindHitPoints: 2,
  edgeMinePoints: 1,
  endgameThreshold: 10,
  endgamePoints: 3,
  safeCellMinimum: 2,
  safeCellPoints: 0.5,
  bombDeficit: 1,
};

export const AFFECTS: Record<keyof Rules, Effect> = {
  blindHitPoints: 'score',
  edgeMinePoints: 'score',
  endgameThreshold: 'score',
  endgamePoints: 'score',
  safeCellMinimum: 'score',
  safeCellPoints: 'score',
  bombDeficit: 'play',
};
