import { MINUTE } from '../core/time';
import { dayNumber } from './calendar';
import { TRIGGER_RANGES, type Rules } from './rules';

// When the streak and speed triggers are met. Play and previews both run these functions.

export interface Streak {
  /** The last day that the player came. */
  readonly date: string | null;
  /** Days running, up to that one. */
  readonly days: number;
  /** Of those, the days since the trigger was last met. */
  readonly count: number;
}

export const NO_STREAK: Streak = { date: null, days: 0, count: 0 };

export function isNewDay(streak: Streak, date: string): boolean {
  return streak.date === null || date > streak.date;
}

/** Whether coming on `date` would keep the streak going. */
export function streakHolds(streak: Streak, date: string): boolean {
  return streak.date !== null && dayNumber(date) - dayNumber(streak.date) <= 1;
}

/** `date` must be a new day. */
export function withDay(streak: Streak, date: string): Streak {
  const { days, count } = streakHolds(streak, date) ? streak : NO_STREAK;
  return { date, days: days + 1, count: count + 1 };
}

export function meetsStreak({ count }: Streak, { streakDays }: Pick<Rules, 'streakDays'>): boolean {
  return count >= streakDays;
}

export function restartStreak(streak: Streak): Streak {
  return { ...streak, count: 0 };
}

/** Adds a frontier solve to those since the trigger was last met, keeping all that any legal rule could count. */
export function withSolve(times: readonly number[], at: number): number[] {
  const { speedLevels, speedWindowMinutes } = TRIGGER_RANGES;
  return [...solvesWithin(times, at, speedWindowMinutes.max), at].slice(-speedLevels.max);
}

export function solvesWithin(times: readonly number[], now: number, minutes: number): number[] {
  return times.filter((time) => now - time <= minutes * MINUTE);
}

/** Judged at the last of `times`. */
export function meetsSpeed(
  times: readonly number[],
  rules: Pick<Rules, 'speedLevels' | 'speedWindowMinutes'>,
): boolean {
  const first = times.at(-rules.speedLevels);
  return first !== undefined && (times.at(-1) as number) - first <= rules.speedWindowMinutes * MINUTE;
}
