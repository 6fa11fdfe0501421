import { refuse, type Refusal } from '../../core/refusal';
import { bonusLevel } from '../bonus';
import { dayNumber } from '../calendar';
import { hasBonusWaiting } from '../career';
import type { Draft } from '../draft';
import { mergeRanges, type Ranges } from '../ranges';
import { withSolve, type Streak } from '../triggers';
import { later, mergeSaves, type Save } from './save';

/** Merges a save into the career as if the career were another save, so the player loses nothing. */
export function importSave(draft: Draft, save: Save): Refusal | null {
  const { career, today, population } = draft;
  const { rules, rulesVersion, now, library, random } = draft.context;
  if (career.imported) {
    return refuse('save-imported', 'This player has had a save imported. It can be done only once.');
  }

  const merged = mergeSaves({ ...career, streak: 0, playDate: null, bonus: null }, save);
  const bonus = save.bonus?.available && !save.bonus.completed && !hasBonusWaiting(career) ? save.bonus : null;
  // A device's clock may have been ahead.
  const upToToday = (date: string | null): string | null => (later(date, today) === today ? date : today);
  const pastSolves = merged.solveTimes.filter((time) => time <= now).sort((one, other) => one - other);
  draft.add({
    type: 'SaveImported',
    population,
    rulesVersion,
    coins: merged.coins,
    coinsAdded: merged.coins - career.coins,
    lifetimeCoins: merged.lifetimeCoins,
    tokens: merged.tokens,
    highestLevel: merged.highestLevel,
    levelsCompleted: merged.levelsCompleted,
    solved: merged.solved,
    bonusWordCounter: merged.bonusWordCounter % rules.bonusWordsPerReveal,
    streak: joinStreaks(career.streak, upToToday(save.playDate), save.streak, rules.streakDays),
    giftDate: upToToday(merged.giftDate),
    solveTimes: pastSolves.reduce(withSolve, []),
    bonus: bonus && {
      trigger: bonus.trigger,
      level: bonusLevel(bonus.level, merged.solved, library, random)?.number ?? bonus.level,
    },
  });
  return null;
}

/** The more recent run of days, lengthened by the other if no day lies between them. */
function joinStreaks(own: Streak, savedDate: string | null, savedDays: number, streakDays: number): Streak {
  const runs = [own, { date: savedDate, days: Math.max(1, savedDays) }].flatMap(({ date, days }) =>
    date === null ? [] : [[dayNumber(date) - days + 1, dayNumber(date)] as const],
  );
  if (runs.length === 0) return own;
  const [first, last] = mergeRanges(runs).at(-1) as Ranges[number];
  const days = last - first + 1;
  const date = later(own.date, savedDate);
  return date === own.date && days === own.days ? own : { date, days, count: days % streakDays };
}
