import type { SavedStreak, Streak } from '#engines/wordplay/triggers';

export const FLAGS = {
  newDay: 1,
  frontierSolved: 2,
  pack: 4,
  daily: 8,
  /** A bonus board was finished or forfeited, before the triggers were judged. */
  bonusEnded: 16,
  /** A solved level could be a bonus board. */
  canOffer: 32,
  /** A bonus was offered or active afterwards. */
  bonusWaiting: 64,
  /** The new day keeps the streak, although a move east passed over a date. */
  bridged: 128,
} as const;

/** What an imported save brought. */
export interface Carried {
  /** The career's afterwards, for an older import that did not record `savedStreak`. */
  readonly streak: Streak;
  readonly savedStreak?: SavedStreak | null;
  readonly solveTimes: number[];
  readonly offered: boolean;
}

/** One command of a player that bears on a trigger. */
export interface Moment {
  /** The time that the speed trigger goes by. An event's own stays ahead of it after a clock ran fast. */
  readonly at: number;
  readonly date: string | null;
  /** A sum of `FLAGS`. */
  readonly flags: number;
  readonly matchId: string | null;
  /** Whether the filter takes it. The rest still count towards later triggers. */
  readonly counted: boolean;
  readonly carried: Carried | null;
}

export type StoredMoment = [revision: number, at: number, date: string | null, flags: number, carried: Carried | null];

/** As it is read: whether it is counted follows, and then its board if that was asked for. */
export type ReadMoment = [...StoredMoment, counted?: boolean, matchId?: string | null];

export function momentOf([, at, date, flags, carried, counted = true, matchId = null]: ReadMoment): Moment {
  return { at, date, flags, matchId, counted, carried };
}
