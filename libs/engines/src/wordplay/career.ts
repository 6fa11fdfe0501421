import type { BoardSolved, SaveImported, TriggerMet, WordPlayEvent } from './events';
import type { Level } from './levels/level';
import { levelAfter, type Library } from './levels/library';
import { mergeRanges, runHolding, type Ranges } from './ranges';
import type { Tokens, Trigger } from './rules';
import { NO_STREAK, restartStreak, withDay, withSolve, type Streak } from './triggers';

export const BONUS_STATUSES = ['offered', 'active', 'completed', 'forfeited'] as const;

export interface Bonus {
  readonly status: (typeof BONUS_STATUSES)[number];
  readonly trigger: Trigger;
  readonly level: number;
  readonly matchId: string | null;
}

/** The fold of all a player's events. Levels are kept as ranges, so it does not grow with them. */
export interface Career {
  /** False until the first accepted command, which brings the starting coins. */
  readonly started: boolean;
  readonly imported: boolean;
  readonly coins: number;
  readonly lifetimeCoins: number;
  readonly tokens: Tokens;
  readonly highestLevel: number;
  /** Frontier levels solved. */
  readonly levelsCompleted: number;
  readonly solved: Ranges;
  /** The levels of the packs that have met their trigger. */
  readonly packsMet: Ranges;
  readonly bonusWordCounter: number;
  readonly streak: Streak;
  /** Recent frontier solves, since the speed trigger was last met. */
  readonly solveTimes: readonly number[];
  readonly giftDate: string | null;
  readonly spins: { readonly date: string | null; readonly count: number };
  /** The date of the last daily puzzle finished. */
  readonly dailyDate: string | null;
  /** The latest bonus. */
  readonly bonus: Bonus | null;
}

export const NEW_CAREER: Career = {
  started: false,
  imported: false,
  coins: 0,
  lifetimeCoins: 0,
  tokens: { hint: 0, target: 0, rocket: 0 },
  highestLevel: 0,
  levelsCompleted: 0,
  solved: [],
  packsMet: [],
  bonusWordCounter: 0,
  streak: NO_STREAK,
  solveTimes: [],
  giftDate: null,
  spins: { date: null, count: 0 },
  dailyDate: null,
  bonus: null,
};

export function evolveCareer(career: Career, event: WordPlayEvent, at: number, matchId: string | null): Career {
  switch (event.type) {
    case 'CareerStarted':
      return { ...career, started: true };
    case 'CoinsChanged': {
      const earned = event.reason === 'welcome' ? 0 : Math.max(0, event.amount);
      return { ...career, coins: career.coins + event.amount, lifetimeCoins: career.lifetimeCoins + earned };
    }
    case 'TokensChanged':
      return { ...career, tokens: { ...career.tokens, [event.hint]: career.tokens[event.hint] + event.amount } };
    case 'BonusWordFound':
      return { ...career, bonusWordCounter: event.counter };
    case 'BoardStarted':
      return event.mode === 'bonus'
        ? withBonus(career, { status: 'active', level: event.level.number, matchId })
        : career;
    case 'BoardSolved':
      return afterSolve(career, event);
    case 'LevelReached': {
      const solveTimes = withSolve(career.solveTimes, at);
      return { ...career, highestLevel: event.level, levelsCompleted: career.levelsCompleted + 1, solveTimes };
    }
    case 'BonusForfeited':
      return withBonus(career, { status: 'forfeited' });
    case 'DayVisited':
      return { ...career, streak: withDay(career.streak, event.date) };
    case 'TriggerMet':
      return afterTrigger(career, event);
    case 'BonusOffered':
      return { ...career, bonus: offer(event) };
    case 'GiftClaimed':
      return { ...career, giftDate: event.date };
    case 'WheelSpun':
      return { ...career, spins: { date: event.date, count: spinsOn(career, event.date) + 1 } };
    case 'SaveImported':
      return afterImport(career, event);
    default:
      return career;
  }
}

function offer({ trigger, level }: Pick<Bonus, 'trigger' | 'level'>): Bonus {
  return { status: 'offered', trigger, level, matchId: null };
}

function withBonus(career: Career, change: Partial<Bonus>): Career {
  return { ...career, bonus: career.bonus && { ...career.bonus, ...change } };
}

function afterSolve(career: Career, { mode, level, date }: BoardSolved): Career {
  if (mode === 'bonus') return withBonus(career, { status: 'completed' });
  if (mode === 'daily') return { ...career, dailyDate: date };
  return { ...career, solved: mergeRanges([...career.solved, [level, level]]) };
}

function afterTrigger(career: Career, { trigger, pack }: TriggerMet): Career {
  if (pack) return { ...career, packsMet: mergeRanges([...career.packsMet, [pack.first, pack.last]]) };
  if (trigger === 'streak') return { ...career, streak: restartStreak(career.streak) };
  return trigger === 'speed' ? { ...career, solveTimes: [] } : career;
}

function afterImport(career: Career, event: SaveImported): Career {
  return {
    ...career,
    started: true,
    imported: true,
    coins: career.coins + event.coinsAdded,
    lifetimeCoins: event.lifetimeCoins,
    tokens: event.tokens,
    highestLevel: event.highestLevel,
    levelsCompleted: event.levelsCompleted,
    solved: event.solved,
    bonusWordCounter: event.bonusWordCounter,
    streak: event.streak,
    giftDate: event.giftDate,
    solveTimes: event.solveTimes,
    bonus: event.bonus ? offer(event.bonus) : career.bonus,
  };
}

export function spinsOn({ spins }: Career, date: string): number {
  return spins.date === date ? spins.count : 0;
}

/** The player's date, which never goes back even where a clock change repeats midnight. */
export function notBeforeLastVisit({ streak }: Career, date: string): string {
  return streak.date !== null && streak.date > date ? streak.date : date;
}

export function hasBonusWaiting({ bonus }: Career): boolean {
  return bonus?.status === 'offered' || bonus?.status === 'active';
}

/** The first unsolved level from the highest reached on; null when the player has run out of levels. */
export function frontier({ highestLevel, solved }: Career, library: Library): Level | null {
  let level = levelAfter(library, highestLevel - 1);
  while (level) {
    const run = runHolding(solved, level.number);
    if (!run) break;
    level = levelAfter(library, run[1]);
  }
  return level;
}

export function highestOpenLevel(career: Career, library: Library): number {
  return frontier(career, library)?.number ?? Math.max(1, career.highestLevel);
}
