import { TRIGGERS, type Rules, type Trigger, type TriggerRule } from '#engines/wordplay/rules';
import {
  clockWentBack,
  joinStreak,
  meetsSpeed,
  meetsStreak,
  NO_STREAK,
  restartStreak,
  withDay,
  type Streak,
} from '#engines/wordplay/triggers';
import { habitsOf, pooled, waitsOf, type Habits, type Waits } from './bonus-waits';
import { FLAGS, type Carried, type Moment } from './moment';

export type TriggerRules = Pick<Rules, TriggerRule>;

export const ASSUMPTION =
  'When a trigger is met is exact, if everyone had played the same moves. Grants are estimated: a player is taken ' +
  'to finish a bonus that they never had as readily as their real ones, and triggers met while it waits are dropped.';

/** One for each player's moments. Those who have had few bonuses are taken to treat them as the rest do. */
export function timelinesOf(players: readonly (readonly Moment[])[]): Timeline[] {
  const habits = players.map(habitsOf);
  const usual = pooled(habits);
  return players.map((moments, index) => new Timeline(moments, waitsOf(moments, habits[index] as Habits, usual)));
}

/** A player's whole history, to be judged by any rules with the code that judges play. */
export class Timeline {
  /** Dates with a moment that the filter takes. */
  readonly activeDays: number;
  /** A sweep of the speed rules asks for the same streak at every value. */
  private streaks: { readonly streakDays: number; readonly met: Uint8Array } | null = null;

  constructor(
    readonly moments: readonly Moment[],
    private readonly waits: Waits,
  ) {
    this.activeDays = new Set(moments.filter(({ counted, date }) => counted && date).map(({ date }) => date)).size;
  }

  /**
   * Gives the bonuses granted: the expected number, which is whole under the rules that were played.
   * `onMet` hears of each counted moment that meets a trigger.
   */
  judge(rules: TriggerRules, onMet?: (index: number, trigger: Trigger) => void): number {
    const [{ moments, waits }, streakMet] = [this, this.streaksMet(rules)];
    let solveTimes: number[] = [];
    let granted = 0;
    // The chances that a bonus was granted at the moment before, and that an older one is waiting.
    let fresh = 0;
    let held = 0;

    for (let index = 0; index < moments.length; index++) {
      const { at, flags, counted, carried } = moments[index] as Moment;
      held = held * (waits.held[index] as number) + fresh * (waits.fresh[index] as number);
      fresh = carried?.offered ? 1 - held : 0;
      if (carried) solveTimes = [...carried.solveTimes];
      let speed = false;
      if (flags & FLAGS.frontierSolved) {
        if (clockWentBack(solveTimes, at)) solveTimes = [];
        solveTimes.push(at);
        speed = meetsSpeed(solveTimes, rules);
        if (speed) solveTimes = [];
      }
      if (!speed && !streakMet[index] && !(flags & (FLAGS.pack | FLAGS.daily))) continue;

      if (flags & FLAGS.canOffer) {
        if (counted) granted += 1 - held - fresh;
        fresh = 1 - held;
      }
      if (!counted || !onMet) continue;
      const met = { streak: streakMet[index], pack: flags & FLAGS.pack, speed, daily: flags & FLAGS.daily };
      for (const trigger of TRIGGERS) if (met[trigger]) onMet(index, trigger);
    }
    return granted;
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
