import { mergeRanges, type Ranges } from '../ranges';
import type { Tokens, Trigger } from '../rules';

export interface SavedBonus {
  readonly available: boolean;
  readonly completed: boolean;
  readonly trigger: Trigger;
  readonly level: number;
  readonly stars: number;
}

/** What is kept of a save from the browser-only game. Small, whatever the size of the file. */
export interface Save {
  readonly highestLevel: number;
  readonly levelsCompleted: number;
  readonly solved: Ranges;
  readonly coins: number;
  readonly lifetimeCoins: number;
  readonly bonusWordCounter: number;
  readonly tokens: Tokens;
  readonly streak: number;
  readonly playDate: string | null;
  readonly giftDate: string | null;
  readonly solveTimes: readonly number[];
  readonly bonus: SavedBonus | null;
}

export function later(one: string | null, other: string | null): string | null {
  return one === null || (other !== null && other > one) ? other : one;
}

function furtherBonus(one: SavedBonus | null, other: SavedBonus | null): SavedBonus | null {
  if (!one || !other) return one ?? other;
  const lead =
    Number(other.completed) - Number(one.completed) ||
    Number(other.available) - Number(one.available) ||
    other.stars - one.stars;
  return lead > 0 ? other : one;
}

/** Two saves of one player as one. Where the rules leave a tie, the first wins. */
export function mergeSaves(one: Save, other: Save): Save {
  const most = (read: (save: Save) => number): number => Math.max(read(one), read(other));
  return {
    highestLevel: most((save) => save.highestLevel),
    levelsCompleted: most((save) => save.levelsCompleted),
    solved: mergeRanges([...one.solved, ...other.solved]),
    coins: most((save) => save.coins),
    lifetimeCoins: most((save) => save.lifetimeCoins),
    bonusWordCounter: most((save) => save.bonusWordCounter),
    tokens: {
      hint: most((save) => save.tokens.hint),
      target: most((save) => save.tokens.target),
      rocket: most((save) => save.tokens.rocket),
    },
    streak: most((save) => save.streak),
    playDate: later(one.playDate, other.playDate),
    giftDate: later(one.giftDate, other.giftDate),
    solveTimes: other.solveTimes.length > one.solveTimes.length ? other.solveTimes : one.solveTimes,
    bonus: furtherBonus(one.bonus, other.bonus),
  };
}
