import { MINUTE } from '#game/time';
import { dayNumber } from './calendar';
import { TRIGGER_RANGES, type Rules } from './rules';

// When the streak and speed triggers are met. Play and previews both run these functions.

export interface Run {
  /** The last day that the player came. */
  readonly date: string | null;
  /** Days running, up to that one. */
  readonly days: number;
  /** Of those, the days since the trigger was last met. */
  readonly count: number;
}

export interface Streak extends Run {
  /** The runs before this one, the latest first. One goes on if a wrong clock was all that broke it. */
  readonly earlier?: readonly Run[];
}

export const NO_STREAK: Streak = { date: null, days: 0, count: 0 };
const EARLIER_RUNS = 2;

function runsOf({ date, days, count, earlier = [] }: Streak): readonly Run[] {
  return date === null ? earlier : [{ date, days, count }, ...earlier];
}

function daysSince(run: Run, date: string): number {
  return dayNumber(date) - dayNumber(run.date ?? date);
}

/** The run that coming on `date` keeps going, if any. */
export function runKept(streak: Streak, date: string, bridged = false): Run | undefined {
  // Days that a fast clock dated in the future were played all the same, so they leave no gap.
  const misdated = date < (streak.date ?? date) ? streak.days : 0;
  return runsOf(streak).find((run) => {
    const gap = daysSince(run, date);
    return gap >= 0 && (bridged || gap <= 1 + misdated);
  });
}

/** `bridged` is as `DayVisited` records it. */
export function withDay(streak: Streak, date: string, bridged = false): Streak {
  const kept = runKept(streak, date, bridged) ?? NO_STREAK;
  const added = kept.date === date ? 0 : 1;
  const earlier = runsOf(streak).filter((run) => run.date !== kept.date);
  return { date, days: kept.days + added, count: kept.count + added, earlier: earlier.slice(0, EARLIER_RUNS) };
}

export interface SavedStreak {
  readonly date: string;
  readonly days: number;
}

/**
 * The more recent of two runs, lengthened by the other if no day lies between them.
 * `met` if the whole has earned a trigger that neither part had.
 */
export function joinStreak(
  own: Streak,
  saved: SavedStreak | null,
  { streakDays }: Pick<Rules, 'streakDays'>,
): { streak: Streak; met: boolean } {
  if (!saved) return { streak: own, met: false };
  const savedRun = { ...saved, count: saved.days % streakDays };
  const lead = daysSince(own, saved.date);
  if (own.date === null || lead > saved.days) return { streak: savedRun, met: false };
  if (-lead > own.days) {
    return { streak: { ...own, earlier: [savedRun, ...(own.earlier ?? [])].slice(0, EARLIER_RUNS) }, met: false };
  }
  const days = Math.max(own.days + Math.max(0, lead), saved.days + Math.max(0, -lead));
  if (lead <= 0 && days === own.days) return { streak: own, met: false };
  const earned = (length: number): number => Math.floor(length / streakDays);
  return {
    streak: { ...own, date: lead > 0 ? saved.date : own.date, days, count: days % streakDays },
    met: earned(days) > earned(saved.days) + earned(own.days - own.count),
  };
}

export function meetsStreak({ count }: Streak, { streakDays }: Pick<Rules, 'streakDays'>): boolean {
  return count >= streakDays;
}

export function restartStreak(streak: Streak, count = 0): Streak {
  return { ...streak, count };
}

/** Adds a frontier solve to those since the trigger was last met, keeping all that any legal rule could count. */
export function withSolve(times: readonly number[], at: number): number[] {
  const { speedLevels, speedWindowMinutes } = TRIGGER_RANGES;
  return [...solvesWithin(times, at, speedWindowMinutes.max), at].slice(-speedLevels.max);
}

/** Solves that were timed by another clock say nothing of speed. Replicas' clocks may differ a little. */
export function clockWentBack(times: readonly number[], now: number): boolean {
  return (times.at(-1) ?? now) > now + MINUTE;
}

export function solvesWithin(times: readonly number[], now: number, minutes: number): number[] {
  return clockWentBack(times, now) ? [] : times.filter((time) => now - time <= minutes * MINUTE);
}

/** How long the last `speedLevels` solves took, and forever if there are fewer. */
export function speedSpan(times: readonly number[], { speedLevels }: Pick<Rules, 'speedLevels'>): number {
  if (times.length < speedLevels) return Infinity;
  return (times[times.length - 1] as number) - (times[times.length - speedLevels] as number);
}

/** Judged at the last of `times`. */
export function meetsSpeed(
  times: readonly number[],
  rules: Pick<Rules, 'speedLevels' | 'speedWindowMinutes'>,
): boolean {
  return speedSpan(times, rules) <= rules.speedWindowMinutes * MINUTE;
}
