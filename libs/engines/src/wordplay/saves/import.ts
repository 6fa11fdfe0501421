import { refuse, type Refusal } from '../../core/refusal';
import { dayNumber } from '../calendar';
import { hasBonusWaiting, type Career } from '../career';
import type { Draft } from '../draft';
import { mergeRanges, type Ranges } from '../ranges';
import type { Rules } from '../rules';
import { withSolve, type Streak } from '../triggers';
import { mergeSaves, type Save } from './save';

/** Merges a save into the career as if the career were another save, so the player loses nothing. */
export function importSave(draft: Draft, save: Save): Refusal | null {
  const { career, today, population } = draft;
  const { rules, rulesVersion, now } = draft.context;
  if (career.imported) return refuse('save-imported', 'This player has had a save imported. It can be done only once.');

  const merged = mergeSaves({ ...career, streak: 0, playDate: null, bonus: null }, save);
  const { bonus } = save;
  const offers = bonus?.available && !bonus.completed && !hasBonusWaiting(career);
  // A device's clock may have been ahead.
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
    streak: streakAfter(career, save, today, rules),
    giftDate: merged.giftDate && upTo(today, merged.giftDate),
    solveTimes: pastSolves.reduce(withSolve, []),
    bonus: offers ? { trigger: bonus.trigger, level: bonus.level } : null,
  });
  return null;
}

function upTo(today: string, date: string): string {
  return date > today ? today : date;
}

/** The streak that ran more recently, lengthened by the other if no day lies between them. */
function streakAfter({ streak }: Career, save: Save, today: string, { streakDays }: Rules): Streak {
  if (save.playDate === null) return streak;
  const saved = { date: upTo(today, save.playDate), days: Math.max(1, save.streak) };
  const runs = streak.date === null ? [saved] : [saved, { date: streak.date, days: streak.days }];
  const spans = mergeRanges(runs.map(({ date, days }) => [dayNumber(date) - days + 1, dayNumber(date)]));
  const [first, last] = spans.at(-1) as Ranges[number];
  const days = last - first + 1;
  if (days === streak.days && streak.date !== null && streak.date >= saved.date) return streak;
  return {
    date: streak.date !== null && streak.date > saved.date ? streak.date : saved.date,
    days,
    count: days % streakDays,
  };
}
