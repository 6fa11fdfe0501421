import { dayNumber } from '../calendar';
import type { Draft } from '../draft';
import type { WordPlayEvent } from '../events';
import { countInRanges, inRanges } from '../ranges';
import { HINTS } from '../rules';
import type { Save } from './save';

type Line = string | false;

/** What an import does not take from a save as it stands, and why. `draft` is still as it was before. */
export function leftOut(save: Save, imported: WordPlayEvent<'SaveImported'>, draft: Draft): string[] {
  const lines = [...ofPurse(save, draft), ...ofLevels(save, imported, draft), ...ofDays(save, imported, draft)];
  return [...lines, ...ofBonus(save, imported)].filter((line) => line !== false);
}

function ofPurse({ coins, tokens }: Save, { career }: Draft): Line[] {
  const both = (name: string, saved: number, own: number): Line =>
    saved > 0 &&
    own > 0 &&
    `${name} are not added up: the save has ${saved}, the player had ${own}, and the larger stands.`;
  return [
    both('Coins', coins, career.coins),
    ...HINTS.map((hint) => both(`Free ${hint}s`, tokens[hint], career.tokens[hint])),
  ];
}

function ofLevels(save: Save, { solved }: WordPlayEvent<'SaveImported'>, { context: { library } }: Draft): Line[] {
  const unlisted = library.order.filter((level) => level < save.highestLevel && !inRanges(solved, level)).length;
  const unknown = countInRanges(save.solved) - library.order.filter((level) => inRanges(save.solved, level)).length;
  return [
    save.highestLevel > (library.order.at(-1) ?? 0) + 1 &&
      `The save has reached level ${save.highestLevel}, which is past the last one here.`,
    unlisted > 0 && `Levels below its highest that the save does not list as solved stay unsolved: ${unlisted} in all.`,
    unknown > 0 && `Solved levels that are not published here count once they are: ${unknown} in all.`,
  ];
}

function ofDays(
  save: Save,
  { streak, savedStreak, solveTimes }: WordPlayEvent<'SaveImported'>,
  { today, context }: Draft,
): Line[] {
  const joined = savedStreak && dayNumber(streak.date ?? today.date) - dayNumber(savedStreak.date) < streak.days;
  const why = savedStreak ? 'a day was missed since' : 'the save has no date of last play';
  const recent = save.solveTimes.filter((time) => time <= context.now).at(-1);
  return [
    save.streak > 0 && !joined && `The ${save.streak}-day streak is left out: ${why}.`,
    [save.playDate, save.giftDate].some((date) => date !== null && date > today.date) &&
      'A date in the future counts as today.',
    save.solveTimes.some((time) => time > context.now) && 'Solve times in the future are left out.',
    recent !== undefined && !solveTimes.includes(recent) && "The solve times are left out for the player's own.",
  ];
}

function ofBonus({ bonus: saved }: Save, { bonus }: WordPlayEvent<'SaveImported'>): Line[] {
  if (!saved?.available || saved.completed) return [];
  if (!bonus) return ['The bonus puzzle is left out: the player has one waiting already.'];
  return [
    saved.stars > 0 && `The bonus puzzle starts afresh, without the stars collected (${saved.stars}).`,
    bonus.level !== saved.level &&
      `The bonus puzzle is on level ${bonus.level}, since its own cannot hold the stars here.`,
  ];
}
