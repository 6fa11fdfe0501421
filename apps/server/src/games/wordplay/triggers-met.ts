import type { Rules, TriggerRule } from '#engines/wordplay/rules';
import {
  clockWentBack,
  joinStreak,
  meetsSpeed,
  meetsStreak,
  NO_STREAK,
  restartStreak,
  speedSpan,
  withDay,
  type Streak,
} from '#engines/wordplay/triggers';
import { MINUTE } from '#game/time';
import { FLAGS, type Carried, type Moment } from './moment';

export type TriggerRules = Pick<Rules, TriggerRule>;

/** When one player meets one trigger. */
export interface Met {
  /** The indexes of those moments, in order. */
  readonly moments: readonly number[];
  /** True only if these rules give the same. A sweep then judges a player at a few of its values, not hundreds. */
  holdsFor(rules: TriggerRules): boolean;
}

export function speedMet(moments: readonly Moment[], rules: TriggerRules): Met {
  const met: number[] = [];
  let solveTimes: number[] = [];
  let mostSolves = 0;
  let nearestMiss = Infinity;
  for (let index = 0; index < moments.length; index++) {
    const { at, flags, carried } = moments[index] as Moment;
    if (carried) solveTimes = [...carried.solveTimes];
    if (!(flags & FLAGS.frontierSolved)) continue;
    if (clockWentBack(solveTimes, at)) solveTimes = [];
    mostSolves = Math.max(mostSolves, solveTimes.push(at));
    if (meetsSpeed(solveTimes, rules)) {
      met.push(index);
      solveTimes = [];
    } else nearestMiss = Math.min(nearestMiss, speedSpan(solveTimes, rules));
  }
  const { speedLevels: levels, speedWindowMinutes: minutes } = rules;
  return {
    moments: met,
    holdsFor: ({ speedLevels, speedWindowMinutes }) =>
      Math.min(levels, speedLevels) > mostSolves ||
      (speedLevels === levels && speedWindowMinutes >= minutes && speedWindowMinutes * MINUTE < nearestMiss),
  };
}

export function streakMet(moments: readonly Moment[], { streakDays: days }: TriggerRules): Met {
  const met: number[] = [];
  let streak = NO_STREAK;
  let mostDays = 0;
  for (let index = 0; index < moments.length; index++) {
    const { flags, date, carried } = moments[index] as Moment;
    if (carried) {
      const joined = afterImport(streak, carried, days);
      streak = joined.streak;
      if (joined.met) met.push(index);
      // What an import adds to the count depends on the rule.
      mostDays = Infinity;
    }
    if (!(flags & FLAGS.newDay) || date === null) continue;
    streak = withDay(streak, date, (flags & FLAGS.bridged) !== 0);
    mostDays = Math.max(mostDays, streak.count);
    if (!meetsStreak(streak, { streakDays: days })) continue;
    if (met.at(-1) !== index) met.push(index);
    streak = restartStreak(streak);
  }
  return { moments: met, holdsFor: ({ streakDays }) => streakDays === days || Math.min(days, streakDays) > mostDays };
}

function afterImport(own: Streak, { streak, savedStreak }: Carried, streakDays: number): ReturnType<typeof joinStreak> {
  return savedStreak === undefined ? { streak, met: false } : joinStreak(own, savedStreak, { streakDays });
}
