import { z } from 'zod';
import { declareRules, rule, whole } from '#game/rules';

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

const coins = whole(0, 100_000);
const within = ({ min, max }: { min: number; max: number }): z.ZodInt => whole(min, max);

// A `play` rule changes which cells show or which commands are open. All else changes what players can afford.
const BOARD_RULES = {
  wordCoins: rule(coins, 1, 'estimate', 'Coins for a grid word.'),
  coinWordCoins: rule(coins, 100, 'estimate', 'Coins for the coin word.'),
  bonusWordCoins: rule(coins, 5, 'estimate', 'Coins for a bonus word.'),
  bonusWordsPerReveal: rule(whole(1, 100), 10, 'play', 'Bonus words that earn a free cell.'),
  levelCoins: rule(coins, 1, 'estimate', 'Coins for solving the frontier level.'),
  levelsPerTokens: rule(whole(1, 100), 10, 'play', 'Frontier levels that earn one token of each hint.'),
  hintPrice: rule(coins, 100, 'estimate', 'The price of one random cell.'),
  targetPrice: rule(coins, 200, 'estimate', 'The price of a chosen cell.'),
  rocketPrice: rule(coins, 300, 'estimate', 'The price of a rocket.'),
  rocketCells: rule(whole(1, 20), 5, 'play', 'Cells that a rocket reveals.'),
  dailyCoinValue: rule(coins, 25, 'estimate', 'Coins for the word under the daily coin.'),
  dailyPrize: rule(coins, 100, 'estimate', 'Coins for finishing the daily puzzle.'),
  starCoins: rule(coins, 10, 'estimate', 'Coins for each star of a bonus puzzle.'),
  grandPrize: rule(coins, 500, 'estimate', 'Coins for finishing a bonus puzzle with all nine stars.'),
};

/** What a board keeps from the rules that it started under. Parsing whole rules with it drops the rest. */
export const boardRulesSchema = z.object(declareRules(BOARD_RULES).schema.shape);
export type BoardRules = z.infer<typeof boardRulesSchema>;

export const {
  schema: rulesSchema,
  defaults: DEFAULT_RULES,
  affects,
} = declareRules({
  speedLevels: rule(within(TRIGGER_RANGES.speedLevels), 10, 'estimate', 'Frontier levels that meet the speed trigger.'),
  speedWindowMinutes: rule(
    within(TRIGGER_RANGES.speedWindowMinutes),
    60,
    'estimate',
    'Minutes in which to solve them.',
  ),
  streakDays: rule(within(TRIGGER_RANGES.streakDays), 3, 'estimate', 'Days running that meet the streak trigger.'),
  ...BOARD_RULES,
  startingCoins: rule(coins, 50, 'estimate', 'Coins of a new player.'),
  giftCoins: rule(coins, 100, 'estimate', 'Coins in the daily gift.'),
  spinBelowCoins: rule(coins, 100, 'play', 'A player may spin with fewer coins than this.'),
  spinsPerDay: rule(whole(0, 20), 3, 'play', 'Spins allowed in a day.'),
  spinSmallCoins: rule(coins, 50, 'estimate', "Coins on the spin's smaller coin slice."),
  spinLargeCoins: rule(coins, 100, 'estimate', "Coins on the spin's larger coin slice."),
});
export type Rules = z.infer<typeof rulesSchema>;

export function priceOf(hint: Hint, rules: BoardRules): number {
  return rules[`${hint}Price`];
}
