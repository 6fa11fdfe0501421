import { z } from 'zod';
import { MODES } from './commands';
import { DIRECTIONS } from './levels/level';
import { boardRulesSchema, TRIGGERS } from './rules';

/** Why a board paid. */
export const PAYOUTS = ['word', 'coinWord', 'bonusWord', 'level', 'dailyCoin', 'daily', 'star', 'grandPrize'] as const;

const cell = z.object({ row: z.int(), col: z.int() });

export const viewSchema = z.object({
  mode: z.enum(MODES),
  level: z.int(),
  group: z.string(),
  pack: z.string(),
  date: z.iso.date().describe("The player's date at the start. On a daily board, the puzzle's date."),
  replay: z.boolean().describe('A solved regular level played again, which pays nothing.'),
  trigger: z.enum(TRIGGERS).nullable().describe('What earned a bonus board.'),
  letters: z.string().describe('The wheel, shuffled.'),
  grid: z.array(z.string()).describe('Rows of equal length: " " no cell, "." hidden, else the letter.'),
  entries: z
    .array(cell.extend({ direction: z.enum(DIRECTIONS), length: z.int(), word: z.string().nullable() }))
    .describe('Where each grid word lies, in reading order. `word` is null until it is found.'),
  found: z.array(z.string()).describe('Completed grid words, in the order found.'),
  bonusFound: z.array(z.string()),
  coinCells: z.array(cell).describe("The coin word's cells."),
  dailyCoin: cell.nullable(),
  helpedCells: z.array(cell).describe('Cells revealed by a hint, target or rocket.'),
  stars: z.array(cell.extend({ state: z.enum(['waiting', 'collected', 'lost']) })),
  slots: z.int().describe('Slots filled: one for every three stars collected.'),
  misses: z.int(),
  hintsUsed: z.int(),
  coinsEarned: z.int(),
  coinsSpent: z.int(),
  payout: z.record(z.enum(PAYOUTS), z.int()).describe('`coinsEarned` by reason.'),
  rules: boardRulesSchema.describe('The prices and rewards that this board started under.'),
  outcome: z.enum(['solved', 'forfeited', 'expired', 'abandoned']).nullable(),
});
export type View = z.infer<typeof viewSchema>;
export type Entry = View['entries'][number];
export type Star = View['stars'][number];
