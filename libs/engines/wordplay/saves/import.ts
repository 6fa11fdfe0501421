import { refuse, type Refusal } from '#game/refusal';
import { bonusLevel, meet } from '../bonus';
import { hasBonusWaiting } from '../career';
import type { Draft } from '../draft';
import type { WordPlayEvent } from '../events';
import { joinStreak, withSolve } from '../triggers';
import { leftOut } from './left-out';
import { later, mergeSaves, type Save } from './save';

/** Merges a save into the career as if the career were another save, so the player loses nothing. */
export function importSave(draft: Draft, save: Save): Refusal | null {
  const { career, population } = draft;
  const { date: today, endsAt } = draft.today;
  const { rules, rulesVersion, now, library, random } = draft.context;
  if (career.imported) {
    return refuse('save-imported', 'This player has had a save imported. It can be done only once.');
  }

  const giftDate = career.claims.findLast(({ gift, date }) => gift && date <= today)?.date ?? null;
  const merged = mergeSaves({ ...career, streak: 0, playDate: null, giftDate, bonus: null }, save);
  const bonus = save.bonus?.available && !save.bonus.completed && !hasBonusWaiting(career) ? save.bonus : null;
  // A device's clock may have been ahead.
  const upToToday = (date: string): string => (later(date, today) === today ? date : today);
  const pastSolves = merged.solveTimes.filter((time) => time <= now).sort((one, other) => one - other);
  const savedStreak =
    save.playDate === null ? null : { date: upToToday(save.playDate), days: Math.max(1, save.streak) };
  const { streak, met } = joinStreak(career.streak, savedStreak, rules);
  const imported: WordPlayEvent<'SaveImported'> = {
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
    streak,
    giftDate: merged.giftDate && upToToday(merged.giftDate),
    solveTimes: pastSolves.reduce(withSolve, []),
    bonus: bonus && {
      trigger: bonus.trigger,
      level: bonusLevel(bonus.level, merged.solved, library, random)?.number ?? bonus.level,
    },
    day: { date: today, endsAt },
    savedStreak,
  };
  draft.add({ ...imported, leftOut: leftOut(save, imported, draft) });
  if (met) meet(draft, { trigger: 'streak', daysOver: streak.count });
  return null;
}
