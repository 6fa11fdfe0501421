import { changed } from '#game/changed';
import type { KnownDay, Today } from './day';
import type { WordPlayEvent } from './events';
import type { Level } from './levels/level';
import { levelAfter, type Library } from './levels/library';
import { inRanges, mergeRanges, runHolding, type Ranges } from './ranges';
import type { Tokens, Trigger } from './rules';
import { NO_STREAK, restartStreak, withDay, withSolve, type Streak } from './triggers';

export const BONUS_STATUSES = ['offered', 'active', 'completed', 'forfeited'] as const;

export interface Bonus {
  readonly status: (typeof BONUS_STATUSES)[number];
  readonly trigger: Trigger;
  readonly level: number;
  readonly matchId: string | null;
}

/** What a player has had on one date. */
export interface Claims {
  readonly date: string;
  readonly gift: boolean;
  readonly spins: number;
  readonly daily: boolean;
}

/** More than one, so that a day which a fast clock interrupted does not pay again. */
const DATES_KEPT = 3;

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
  /** The level that was last solved here for the first time. */
  readonly lastSolved: number | null;
  /** The levels of the packs that have met their trigger. */
  readonly packsMet: Ranges;
  readonly bonusWordCounter: number;
  readonly streak: Streak;
  /** Recent frontier solves, since the speed trigger was last met. */
  readonly solveTimes: readonly number[];
  /** The day of the last command. */
  readonly day: KnownDay | null;
  readonly claims: readonly Claims[];
  /** The triggers that gave no bonus on that day, each once. */
  readonly dropped: readonly Omit<WordPlayEvent<'TriggerDropped'>, 'type'>[];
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
  lastSolved: null,
  packsMet: [],
  bonusWordCounter: 0,
  streak: NO_STREAK,
  solveTimes: [],
  day: null,
  claims: [],
  dropped: [],
  bonus: null,
};

export function evolveCareer(career: Career, event: WordPlayEvent, at: number, matchId: string | null): Career {
  switch (event.type) {
    case 'CareerStarted':
      return changed(career, { started: true });
    case 'CoinsChanged': {
      const earned = event.reason === 'welcome' || event.reason === 'granted' ? 0 : Math.max(0, event.amount);
      return changed(career, { coins: career.coins + event.amount, lifetimeCoins: career.lifetimeCoins + earned });
    }
    case 'TokensChanged':
      return changed(career, { tokens: { ...career.tokens, [event.hint]: career.tokens[event.hint] + event.amount } });
    case 'BonusWordFound':
      return changed(career, { bonusWordCounter: event.counter });
    case 'BoardStarted':
      return event.mode === 'bonus'
        ? withBonus(career, { status: 'active', level: event.level.number, matchId })
        : career;
    case 'BoardSolved':
      return afterSolve(career, event);
    case 'LevelReached':
      return changed(career, {
        highestLevel: Math.max(career.highestLevel, event.level),
        levelsCompleted: career.levelsCompleted + 1,
        solveTimes: withSolve(career.solveTimes, event.solvedAt ?? at),
      });
    case 'BonusForfeited':
      return withBonus(career, { status: 'forfeited' });
    case 'DayVisited':
      return afterVisit(career, event, at);
    case 'DayExtended':
      return changed(career, { day: { date: event.date, endsAt: event.endsAt } });
    case 'TriggerMet':
      return afterTrigger(career, event);
    case 'BonusOffered':
      return changed(career, { bonus: offer(event) });
    case 'TriggerDropped': {
      const { trigger, reason } = event;
      return changed(career, {
        dropped: [...career.dropped.filter((drop) => drop.trigger !== trigger), { trigger, reason }],
      });
    }
    case 'GiftClaimed':
      return withClaims(career, event.date, { gift: true });
    case 'WheelSpun':
      return withClaims(career, event.date, { spins: claimsOn(career, event.date).spins + 1 });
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
  return changed(career, { bonus: career.bonus && { ...career.bonus, ...change } });
}

export function claimsOn({ claims }: Career, date: string): Claims {
  return claims.find((claimed) => claimed.date === date) ?? { date, gift: false, spins: 0, daily: false };
}

function withClaims(career: Career, date: string, change: Partial<Claims>): Career {
  const others = career.claims.filter((claimed) => claimed.date !== date);
  return changed(career, { claims: [...others, { ...claimsOn(career, date), ...change }].slice(-DATES_KEPT) });
}

function afterVisit(career: Career, { date, endsAt, bridged }: WordPlayEvent<'DayVisited'>, at: number): Career {
  const streak = withDay(career.streak, date, bridged);
  // A date that a fast clock reached early pays when it really comes.
  // But a clock that has just gone back, and to no streak that it could resume, may be the wrong one.
  const mayBeSlow = date < (career.day?.date ?? date) && streak.days === 1;
  return changed(career, {
    day: endsAt === undefined ? { date, seenAt: at } : { date, endsAt },
    streak,
    claims: career.claims.filter((claimed) => mayBeSlow || claimed.date <= date),
    dropped: [],
  });
}

function afterSolve(career: Career, { mode, level, date }: WordPlayEvent<'BoardSolved'>): Career {
  if (mode === 'bonus') return withBonus(career, { status: 'completed' });
  if (mode === 'daily') return withClaims(career, date, { daily: true });
  if (inRanges(career.solved, level)) return career;
  return changed(career, { lastSolved: level, solved: mergeRanges([...career.solved, [level, level]]) });
}

function afterTrigger(career: Career, { trigger, pack, daysOver }: WordPlayEvent<'TriggerMet'>): Career {
  if (pack) return changed(career, { packsMet: mergeRanges([...career.packsMet, [pack.first, pack.last]]) });
  if (trigger === 'streak') return changed(career, { streak: restartStreak(career.streak, daysOver) });
  return trigger === 'speed' ? { ...career, solveTimes: [] } : career;
}

function afterImport(career: Career, event: WordPlayEvent<'SaveImported'>): Career {
  return {
    ...(event.giftDate ? withClaims(career, event.giftDate, { gift: true }) : career),
    started: true,
    imported: true,
    coins: career.coins + event.coinsAdded,
    lifetimeCoins: event.lifetimeCoins,
    tokens: event.tokens,
    highestLevel: event.highestLevel,
    levelsCompleted: event.levelsCompleted,
    solved: event.solved,
    // A pack that the save finished was the old game's to pay.
    lastSolved: null,
    bonusWordCounter: event.bonusWordCounter,
    streak: event.streak,
    day: event.day ?? career.day,
    dropped: event.day && event.day.date !== career.day?.date ? [] : career.dropped,
    solveTimes: event.solveTimes,
    bonus: event.bonus ? offer(event.bonus) : career.bonus,
  };
}

/** An import records a day on which the player may not have come. */
export function bridgesStreak({ day, streak }: Career, today: Today): boolean {
  return today.bridged && streak.date === day?.date;
}

export function hasBonusWaiting({ bonus }: Career): boolean {
  return bonus?.status === 'offered' || bonus?.status === 'active';
}

/**
 * The first unsolved level from the highest reached on, or else the first of all, as a save with gaps needs.
 * Null when every level is solved.
 */
export function frontier({ highestLevel, solved }: Career, library: Library): Level | null {
  return firstUnsolved(highestLevel, solved, library) ?? firstUnsolved(0, solved, library);
}

function firstUnsolved(from: number, solved: Ranges, library: Library): Level | null {
  let level = levelAfter(library, from - 1);
  while (level) {
    const run = runHolding(solved, level.number);
    if (!run) break;
    level = levelAfter(library, run[1]);
  }
  return level;
}

export function highestOpenLevel(career: Career, library: Library): number {
  return Math.max(frontier(career, library)?.number ?? 1, career.highestLevel);
}
