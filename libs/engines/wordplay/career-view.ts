import { z } from 'zod';
import { BONUS_STATUSES } from './career';
import { MODES } from './commands';
import { DROP_REASONS } from './events';
import { HINTS, TRIGGERS } from './rules';

const progress = z.object({ count: z.int(), needed: z.int() });

export const careerViewSchema = z.object({
  coins: z.int(),
  lifetimeCoins: z.int().describe('Every gain, less the starting coins. It never falls.'),
  tokens: z.record(z.enum(HINTS), z.int()),
  highestLevel: z.int().describe('Levels up to this one are open.'),
  nextLevel: z.int().nullable().describe('The frontier level; null when every level is solved.'),
  allLevelsOpen: z.boolean().describe('True for the designer.'),
  levelsSolved: z.int(),
  solved: z.array(z.tuple([z.int(), z.int()])).describe('Solved levels, as `[first, last]` ranges.'),
  today: z.iso.date().describe("The date in the player's time zone."),
  nextDayAt: z.iso.datetime().describe('When the next gift, spins and daily puzzle come.'),
  streak: z.int().describe('Days running; 0 once a day was missed.'),
  bonus: z
    .object({
      status: z.enum(BONUS_STATUSES),
      trigger: z.enum(TRIGGERS),
      level: z.int(),
      matchId: z.string().nullable(),
    })
    .nullable()
    .describe('The latest bonus puzzle.'),
  whyNoBonus: z.enum(DROP_REASONS).nullable().describe('Why a trigger that was met now would be dropped.'),
  dropped: z
    .array(z.object({ trigger: z.enum(TRIGGERS), reason: z.enum(DROP_REASONS) }))
    .describe('The triggers that were met today and gave no bonus.'),
  progress: z
    .object({ streak: progress, speed: progress, freeCell: progress, tokens: progress })
    .describe('Towards the two counted triggers, the next free cell and the next tokens.'),
  daily: z.object({ status: z.enum(['new', 'started', 'finished']), matchId: z.string().nullable() }),
  gift: z.object({ available: z.boolean(), coins: z.int() }),
  spin: z.object({
    available: z.boolean(),
    left: z.int(),
    whyNot: z.string().nullable(),
    slices: z.array(z.object({ prize: z.enum([...HINTS, 'coins']), amount: z.int() })),
  }),
  openBoards: z.array(
    z.object({ matchId: z.string(), mode: z.enum(MODES), level: z.int(), found: z.int(), words: z.int() }),
  ),
  imported: z.boolean().describe('Whether an old save was imported.'),
});
export type CareerView = z.infer<typeof careerViewSchema>;
