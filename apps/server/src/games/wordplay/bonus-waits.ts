import { FLAGS, type Moment } from './moment';

// How long a bonus waits decides how many triggers it drops. Most are played at once or left for the next day, so
// no single length describes them: each moment gets a chance that the bonus ends there instead.

/** A bonus has just been granted, is found waiting on a new day or after the daily, or has been passed over. */
const OCCASIONS = ['granted', 'newDay', 'daily', 'later'] as const;
type Occasion = (typeof OCCASIONS)[number];

/** By occasion: how often a real bonus was waiting, and how often it had ended by the next moment. */
export type Habits = Record<Occasion, { waited: number; ended: number }>;

/** For each moment, the chance that a bonus is still waiting: one granted at the moment before, and an older one. */
export interface Waits {
  readonly fresh: readonly number[];
  readonly held: readonly number[];
}

/** Everyone's habit counts for this many of a player's own occasions. */
const PRIOR_OCCASIONS = 2;

function noHabits(): Habits {
  const never = (): Habits[Occasion] => ({ waited: 0, ended: 0 });
  return { granted: never(), newDay: never(), daily: never(), later: never() };
}

function has(moments: readonly Moment[], index: number, flag: number): boolean {
  return ((moments[index]?.flags ?? 0) & flag) !== 0;
}

function heldOccasion(moments: readonly Moment[], index: number): Occasion {
  if (has(moments, index, FLAGS.newDay)) return 'newDay';
  return has(moments, index, FLAGS.daily) ? 'daily' : 'later';
}

/** Null when no real bonus was waiting after this moment. */
function realOccasion(moments: readonly Moment[], index: number): Occasion | null {
  if (!has(moments, index, FLAGS.bonusWaiting)) return null;
  const older = has(moments, index - 1, FLAGS.bonusWaiting) && !has(moments, index, FLAGS.bonusEnded);
  return older ? heldOccasion(moments, index) : 'granted';
}

function endedBy(moments: readonly Moment[], index: number): boolean {
  return has(moments, index, FLAGS.bonusEnded) || !has(moments, index, FLAGS.bonusWaiting);
}

export function habitsOf(moments: readonly Moment[]): Habits {
  const habits = noHabits();
  for (let index = 1; index < moments.length; index++) {
    const occasion = realOccasion(moments, index - 1);
    if (!occasion) continue;
    habits[occasion].waited += 1;
    if (endedBy(moments, index)) habits[occasion].ended += 1;
  }
  return habits;
}

export function pooled(players: readonly Habits[]): Habits {
  const all = noHabits();
  for (const habits of players) {
    for (const occasion of OCCASIONS) {
      all[occasion].waited += habits[occasion].waited;
      all[occasion].ended += habits[occasion].ended;
    }
  }
  return all;
}

/** Where a real bonus faced the same occasion, its outcome is used, so the rules that were played give history back. */
export function waitsOf(moments: readonly Moment[], own: Habits, usual: Habits): Waits {
  const stays = (index: number, occasion: Occasion): number => {
    if (realOccasion(moments, index - 1) === occasion) return endedBy(moments, index) ? 0 : 1;
    const prior = usual[occasion].waited === 0 ? 1 : usual[occasion].ended / usual[occasion].waited;
    return 1 - (own[occasion].ended + PRIOR_OCCASIONS * prior) / (own[occasion].waited + PRIOR_OCCASIONS);
  };
  const waits = { fresh: [0], held: [0] };
  for (let index = 1; index < moments.length; index++) {
    waits.fresh.push(stays(index, 'granted'));
    waits.held.push(stays(index, heldOccasion(moments, index - 1)));
  }
  return waits;
}
