import { TRIGGERS, type Trigger } from '#engines/wordplay/rules';
import { habitsOf, pooled, waitsOf, type Habits, type Waits } from './bonus-waits';
import { FLAGS, type Moment } from './moment';
import { speedMet, streakMet, type Met, type TriggerRules } from './triggers-met';

export const ASSUMPTION =
  'When a trigger is met is exact, if everyone had played the same moves. Grants are estimated: a player is taken ' +
  'to finish a bonus that they never had as readily as their real ones, and triggers met while it waits are dropped.';

type OnMet = (index: number, trigger: Trigger) => void;

/** One for each player's moments. Those who have had few bonuses are taken to treat them as the rest do. */
export function timelinesOf(players: readonly (readonly Moment[])[]): Timeline[] {
  const habits = players.map(habitsOf);
  const usual = pooled(habits);
  return players.map((moments, index) => new Timeline(moments, habits[index] as Habits, usual));
}

/** A player's whole history, to be judged by any rules with the code that judges play. */
export class Timeline {
  /** Dates with a moment that the filter takes. */
  readonly activeDays: number;

  constructor(
    readonly moments: readonly Moment[],
    private readonly habits: Habits,
    private readonly usual: Habits,
  ) {
    const dates = new Set<string>();
    for (const { counted, date } of moments) if (counted && date) dates.add(date);
    this.activeDays = dates.size;
  }

  /**
   * Gives the bonuses granted: the expected number, which is whole under the rules that were played.
   * `onMet` hears of each counted moment that meets a trigger.
   */
  judge(rules: TriggerRules, onMet?: OnMet): number {
    const { moments, habits, usual } = this;
    return this.granted(waitsOf(moments, habits, usual), speedMet(moments, rules), streakMet(moments, rules), onMet);
  }

  /** What `judge` gives by each of these rules. It is quickest when one rule rises from each to the next. */
  judgeEach(candidates: readonly TriggerRules[], onGranted: (granted: number, index: number) => void): void {
    const { moments, habits, usual } = this;
    const waits = waitsOf(moments, habits, usual);
    let speed: Met | undefined;
    let streak: Met | undefined;
    let granted = 0;
    candidates.forEach((rules, index) => {
      if (!speed?.holdsFor(rules) || !streak?.holdsFor(rules)) {
        if (!speed?.holdsFor(rules)) speed = speedMet(moments, rules);
        if (!streak?.holdsFor(rules)) streak = streakMet(moments, rules);
        granted = this.granted(waits, speed, streak);
      }
      onGranted(granted, index);
    });
  }

  /** The board of that moment. A streak is often met outside any, and goes to the next one played. */
  boardFrom(index: number): string | null {
    for (let at = index; at < this.moments.length; at++) {
      const { matchId } = this.moments[at] as Moment;
      if (matchId) return matchId;
    }
    return null;
  }

  private granted(waits: Waits, speeds: Met, streaks: Met, onMet?: OnMet): number {
    const { moments } = this;
    let granted = 0;
    // The chances that a bonus was granted at the moment before, and that an older one is waiting.
    let fresh = 0;
    let held = 0;
    let nextSpeed = 0;
    let nextStreak = 0;

    for (let index = 0; index < moments.length; index++) {
      const { flags, counted, carried } = moments[index] as Moment;
      held = held * (waits.held[index] as number) + fresh * (waits.fresh[index] as number);
      fresh = carried?.offered ? 1 - held : 0;
      const speed = speeds.moments[nextSpeed] === index;
      const streak = streaks.moments[nextStreak] === index;
      if (speed) nextSpeed += 1;
      if (streak) nextStreak += 1;
      if (!speed && !streak && !(flags & (FLAGS.pack | FLAGS.daily))) continue;

      if (flags & FLAGS.canOffer) {
        if (counted) granted += 1 - held - fresh;
        fresh = 1 - held;
      }
      if (!counted || !onMet) continue;
      const met = { streak, pack: flags & FLAGS.pack, speed, daily: flags & FLAGS.daily };
      for (const trigger of TRIGGERS) if (met[trigger]) onMet(index, trigger);
    }
    return granted;
  }
}
