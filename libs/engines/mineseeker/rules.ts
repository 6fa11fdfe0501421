import { z } from 'zod';
import { declareRules, rule, whole } from '#game/rules';
import { MINES, MINES_TO_WIN } from './board';

const points = z
  .number()
  .min(0)
  .max(100)
  .refine((value) => Math.round(value * 10) / 10 === value, 'expected a multiple of 0.1')
  .meta({ multipleOf: 0.1 });

export const {
  schema: rulesSchema,
  defaults: DEFAULT_RULES,
  affects,
} = declareRules({
  blindHitPoints: rule(points, 2, 'score', 'Points for a mine with no open clue beside it.'),
  edgeMinePoints: rule(points, 1, 'score', 'Points for a mine in the outermost rows or columns.'),
  endgameThreshold: rule(whole(0, MINES), 10, 'score', 'The endgame begins when this many mines are left.'),
  endgamePoints: rule(points, 3, 'score', 'Points for a mine found in the endgame.'),
  safeCellMinimum: rule(whole(1, 50), 2, 'score', 'The fewest cells that one click must open to earn points.'),
  safeCellPoints: rule(points, 0.5, 'score', 'Points for each cell that such a click opens.'),
  bombDeficit: rule(whole(1, MINES_TO_WIN - 1), 1, 'play', 'How many mines behind a player must be to use the bomb.'),
});
export type Rules = z.infer<typeof rulesSchema>;
