import { z } from 'zod';
import { MODES } from './commands';
import { PAYOUTS, type BoardStarted, type PublicEvent, type WordPlayEvent } from './events';
import { emptyGrid, inReadingOrder } from './grid';
import { cellsOf, DIRECTIONS } from './levels/level';
import { boardRulesSchema, TRIGGERS } from './rules';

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

/** Entries and stars go out in reading order, since the order that they are stored in comes from the words. */
export function firstView(start: BoardStarted): View {
  const { placements } = start.level;
  const coinWord = placements.find(({ standalone }) => standalone);
  const acrossFirst = placements.toSorted((one, other) => one.direction.localeCompare(other.direction));
  return {
    mode: start.mode,
    level: start.level.number,
    group: start.level.group,
    pack: start.level.pack,
    date: start.date,
    replay: start.replay,
    trigger: start.trigger,
    letters: start.letters,
    grid: emptyGrid(placements),
    entries: inReadingOrder(acrossFirst).map(({ row, col, direction, word }) => ({
      row,
      col,
      direction,
      length: word.length,
      word: null,
    })),
    found: [],
    bonusFound: [],
    coinCells: coinWord ? cellsOf(coinWord).map(({ row, col }) => ({ row, col })) : [],
    dailyCoin: null,
    helpedCells: [],
    stars: inReadingOrder(start.stars).map(({ row, col }) => ({ row, col, state: 'waiting' })),
    slots: 0,
    misses: 0,
    hintsUsed: 0,
    coinsEarned: 0,
    coinsSpent: 0,
    payout: { word: 0, coinWord: 0, bonusWord: 0, level: 0, dailyCoin: 0, daily: 0, star: 0, grandPrize: 0 },
    rules: start.rules,
    outcome: null,
  };
}

export function show(event: WordPlayEvent): PublicEvent | null {
  switch (event.type) {
    case 'BoardStarted':
      return { type: event.type, view: firstView(event) };
    case 'DailyCoinMoved':
      return { type: event.type, row: event.row, col: event.col };
    case 'DayVisited':
      return { type: event.type, date: event.date, streak: event.streak, rulesVersion: event.rulesVersion };
    case 'SaveImported': {
      const { type, coins, coinsAdded, highestLevel, leftOut = [] } = event;
      return { type, coins, coinsAdded, highestLevel, leftOut };
    }
    case 'CareerStarted':
    case 'DayExtended':
      return null;
    default:
      return event;
  }
}
