import { TRIGGERS, type Rules, type Trigger, type TriggerRule } from '#engines/wordplay/rules';
import {
  clockWentBack,
  joinStreak,
  meetsSpeed,
  meetsStreak,
  NO_STREAK,
  restartStreak,
  withDay,
  type SavedStreak,
  type Streak,
} from '#engines/wordplay/triggers';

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
  /** The time that the speed trigger goes by. */
  readonly at: number;
  readonly date: string | null;
  readonly flags: number;
  readonly matchId: string | null;
  /** Whether the filter takes it. The rest still count towards later triggers. */
  readonly counted: boolean;
  readonly carried: Carried | null;
}

export type TriggerRules = Pick<Rules, TriggerRule>;

export interface Judged {
  readonly met: Record<Trigger, number>;
  granted: number;
}

export const ASSUMPTION =
  'When a trigger is met is exact, if everyone had played the same moves. Grants are estimated: a bonus that a ' +
  'player never had is taken to wait as many levels as their real ones did on average, dropping the triggers met meanwhile.';

/** A player's whole history, to be judged by any rules with the code that judges play. */
export class Timeline {
  /** Dates with a moment that the filter takes. */
  readonly activeDays: number;
  /** For a bonus granted at each moment, the first moment at which the player is free for another. */
  private readonly freeAt: number[];
  /** A sweep of the speed rules asks for the same streak at every value. */
  private streaks: { readonly streakDays: number; readonly met: Uint8Array } | null = null;

  constructor(readonly moments: readonly Moment[]) {
    this.activeDays = new Set(moments.filter(({ counted, date }) => counted && date).map(({ date }) => date)).size;
    this.freeAt = releases(moments);
  }

  /** `onMet` hears of each counted moment that meets a trigger. */
  judge(rules: TriggerRules, onMet?: (index: number, trigger: Trigger) => void): Judged {
    const judged = { met: { streak: 0, pack: 0, speed: 0, daily: 0 }, granted: 0 };
    const streakMet = this.streaksMet(rules);
    let solveTimes: number[] = [];
    let free = 0;
    for (let index = 0; index < this.moments.length; index++) {
      const { at, flags, counted, carried } = this.moments[index] as Moment;
      if (carried) solveTimes = [...carried.solveTimes];
      if (carried?.offered) free = this.freeAt[index] as number;
      if (flags & FLAGS.frontierSolved) {
        if (clockWentBack(solveTimes, at)) solveTimes = [];
        solveTimes.push(at);
      }
      const speed = (flags & FLAGS.frontierSolved) !== 0 && meetsSpeed(solveTimes, rules);
      if (speed) solveTimes = [];
      if (!speed && !streakMet[index] && !(flags & (FLAGS.pack | FLAGS.daily))) continue;

      if (index >= free && flags & FLAGS.canOffer) {
        free = this.freeAt[index] as number;
        if (counted) judged.granted += 1;
      }
      if (!counted) continue;
      const met = { streak: streakMet[index], pack: flags & FLAGS.pack, speed, daily: flags & FLAGS.daily };
      for (const trigger of TRIGGERS) {
        if (!met[trigger]) continue;
        judged.met[trigger] += 1;
        onMet?.(index, trigger);
      }
    }
    return judged;
  }

  /** The board of that moment. A streak is often met outside any, and goes to the next one played. */
  boardFrom(index: number): string | null {
    for (let at = index; at < this.moments.length; at++) {
      const { matchId } = this.moments[at] as Moment;
      if (matchId) return matchId;
    }
    return null;
  }

  private streaksMet({ streakDays }: TriggerRules): Uint8Array {
    if (this.streaks?.streakDays === streakDays) return this.streaks.met;
    const met = new Uint8Array(this.moments.length);
    let streak = NO_STREAK;
    this.moments.forEach(({ flags, date, carried }, index) => {
      if (carried) {
        const joined = afterImport(streak, carried, streakDays);
        streak = joined.streak;
        met[index] = Number(joined.met);
      }
      if (!(flags & FLAGS.newDay) || date === null) return;
      streak = withDay(streak, date, (flags & FLAGS.bridged) !== 0);
      if (!meetsStreak(streak, { streakDays })) return;
      met[index] = 1;
      streak = restartStreak(streak);
    });
    this.streaks = { streakDays, met };
    return met;
  }
}

function afterImport(own: Streak, { streak, savedStreak }: Carried, streakDays: number): ReturnType<typeof joinStreak> {
  return savedStreak === undefined ? { streak, met: false } : joinStreak(own, savedStreak, { streakDays });
}

/**
 * Where a bonus was really waiting, a granted one ends when that did, so the rules that were played give history back.
 * Elsewhere it waits for the player's mean number of moments.
 */
function releases(moments: readonly Moment[]): number[] {
  const has = (index: number, flag: number): boolean => ((moments[index]?.flags ?? 0) & flag) !== 0;
  let bonuses = 0;
  let waited = 0;
  for (let index = 0; index < moments.length; index++) {
    if (!has(index, FLAGS.bonusWaiting)) continue;
    waited += 1;
    if (!has(index - 1, FLAGS.bonusWaiting) || has(index, FLAGS.bonusEnded)) bonuses += 1;
  }
  const usualWait = bonuses === 0 ? 1 : Math.round(waited / bonuses);

  const freeAt = new Array<number>(moments.length);
  let nextEnd = moments.length;
  for (let index = moments.length - 1; index >= 0; index--) {
    freeAt[index] = has(index, FLAGS.bonusWaiting) ? nextEnd : index + usualWait;
    if (has(index, FLAGS.bonusEnded)) nextEnd = index;
  }
  return freeAt;
}
