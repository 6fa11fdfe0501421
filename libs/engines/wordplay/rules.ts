import { z } from 'zod';
import type { Effect } from '#game/game';

export const STARS_PER_BOARD = 9;
export const STARS_PER_SLOT = 3;

/** In the order in which they are judged. */
export const TRIGGERS = ['streak', 'pack', 'speed', 'daily'] as const;
export type Trigger = (typeof TRIGGERS)[number];

export const HINTS = ['hint', 'target', 'rocket'] as const;
export type Hint = (typeof HINTS)[number];
export type Tokens = Readonly<Record<Hint, number>>;

/** The legal values of the rules that decide when a trigger is met. */
export const TRIGGER_RANGES = {
  speedLevels: { min: 2, max: 50 },
  speedWindowMinutes: { min: 5, max: 240 },
  streakDays: { min: 2, max: 30 },
} as const;
export type TriggerRule = keyof typeof TRIGGER_RANGES;

const coins = z.int().min(0).max(100_000);
const within = ({ min, max }: { min: number; max: number }): z.ZodInt => z.int().min(min).max(max);

/** What a board keeps from the rules that it started under. Parsing whole rules with it drops the rest. */
export const boardRulesSchema = z.object({
  wordCoins: coins.describe('Coins for a grid word.'),
  coinWordCoins: coins.describe('Coins for the coin word.'),
  bonusWordCoins: coins.describe('Coins for a bonus word.'),
  bonusWordsPerReveal: z.int().min(1).max(100).describe('Bonus words that earn a free cell.'),
  levelCoins: coins.describe('Coins for solving the frontier level.'),
  levelsPerTokens: z.int().min(1).max(100).describe('Frontier levels that earn one token of each hint.'),
  hintPrice: coins.describe('The price of one random cell.'),
  targetPrice: coins.describe('The price of a chosen cell.'),
  rocketPrice: coins.describe('The price of a rocket.'),
  rocketCells: z.int().min(1).max(20).describe('Cells that a rocket reveals.'),
  dailyCoinValue: coins.describe('Coins for the word under the daily coin.'),
  dailyPrize: coins.describe('Coins for finishing the daily puzzle.'),
  starCoins: coins.describe('Coins for each star of a bonus puzzle.'),
  grandPrize: coins.describe('Coins for finishing a bonus puzzle with all nine stars.'),
});
export type BoardRules = z.infer<typeof boardRulesSchema>;

export const rulesSchema = z.strictObject({
  speedLevels: within(TRIGGER_RANGES.speedLevels).describe('Frontier levels that meet the speed trigger.'),
  speedWindowMinutes: within(TRIGGER_RANGES.speedWindowMinutes).describe('Minutes in which to solve them.'),
  streakDays: within(TRIGGER_RANGES.streakDays).describe('Days running that meet the streak trigger.'),
  ...boardRulesSchema.shape,
  startingCoins: coins.describe('Coins of a new player.'),
  giftCoins: coins.describe('Coins in the daily gift.'),
  spinBelowCoins: coins.describe('A player may spin with fewer coins than this.'),
  spinsPerDay: z.int().min(0).max(20).describe('Spins allowed in a day.'),
  spinSmallCoins: coins.describe("Coins on the spin's smaller coin slice."),
  spinLargeCoins: coins.describe("Coins on the spin's larger coin slice."),
});
export type Rules = z.infer<typeof rulesSchema>;

export const DEFAULT_RULES: Rules = {
  speedLevels: 10,
  speedWindowMinutes: 60,
  streakDays: 3,
  wordCoins: 1,
  coinWordCoins: 100,
  bonusWordCoins: 5,
  bonusWordsPerReveal: 10,
  levelCoins: 1,
  levelsPerTokens: 10,
  hintPrice: 100,
  targetPrice: 200,
  rocketPrice: 300,
  rocketCells: 5,
  dailyCoinValue: 25,
  dailyPrize: 100,
  starCoins: 10,
  grandPrize: 500,
  startingCoins: 50,
  giftCoins: 100,
  spinBelowCoins: 100,
  spinsPerDay: 3,
  spinSmallCoins: 50,
  spinLargeCoins: 100,
};

export function priceOf(hint: Hint, rules: BoardRules): number {
  return rules[`${hint}Price`];
}

/** A `play` rule changes which cells show or which commands are open. All else changes what players can afford. */
export const AFFECTS: Record<keyof Rules, Effect> = {
  speedLevels: 'estimate',
  speedWindowMinutes: 'estimate',
  streakDays: 'estimate',
  wordCoins: 'estimate',
  coinWordCoins: 'estimate',
  bonusWordCoins: 'estimate',
  bonusWordsPerReveal: 'play',
  levelCoins: 'estimate',
  levelsPerTokens: 'play',
  hintPrice: 'estimate',
  targetPrice: 'estimate',
  rocketPrice: 'estimate',
  rocketCells: 'play',
  dailyCoinValue: 'estimate',
  dailyPrize: 'estimate',
  starCoins: 'estimate',
  grandPrize: 'estimate',
  startingCoins: 'estimate',
  giftCoins: 'estimate',
  spinBelowCoins: 'play',
  spinsPerDay: 'play',
  spinSmallCoins: 'estimate',
  spinLargeCoins: 'estimate',
};
