import type { Random } from '#game/random';
import { bridgesStreak, type Career } from './career';
import type { Draft } from './draft';
import type { DropReason, WordPlayEvent } from './events';
import type { Level } from './levels/level';
import { countUpTo, type Library, type Pack } from './levels/library';
import { inRanges, type Ranges } from './ranges';
import { holdsAllStars } from './stars';
import { meetsSpeed, meetsStreak, withDay } from './triggers';

/** What a command achieved that a trigger may answer. */
export interface Feats {
  readonly frontier?: boolean;
  readonly daily?: boolean;
}

/** The end of every accepted command: marks the day, then judges the triggers in their order. */
export function judgeTriggers(draft: Draft, { frontier, daily }: Feats = {}): void {
  const { rules, library } = draft.context;
  if (markDay(draft) && meetsStreak(draft.career.streak, rules)) meet(draft, { trigger: 'streak' });
  // Judged after any command, since withdrawing its last unsolved level finishes a pack too.
  const { lastSolved } = draft.career;
  const pack = lastSolved === null ? undefined : library.packOf.get(lastSolved);
  if (pack && meetsPack(draft.career, pack)) {
    const { name, levels } = pack;
    meet(draft, { trigger: 'pack', pack: { name, first: levels[0] as number, last: levels.at(-1) as number } });
  }
  if (frontier && meetsSpeed(draft.career.solveTimes, rules)) meet(draft, { trigger: 'speed' });
  if (daily) meet(draft, { trigger: 'daily' });
}

/** Tells whether this is the day's first command. */
function markDay(draft: Draft): boolean {
  const { day, streak } = draft.career;
  const { date, endsAt } = draft.today;
  if (streak.date === date) {
    if (!day || !('endsAt' in day) || day.endsAt !== endsAt) draft.add({ type: 'DayExtended', date, endsAt });
    return false;
  }
  const { rulesVersion } = draft.context;
  const bridged = bridgesStreak(draft.career, draft.today);
  const { days } = withDay(streak, date, bridged);
  draft.add({ type: 'DayVisited', date, streak: days, rulesVersion, endsAt, ...(bridged && { bridged }) });
  return true;
}

/** A pack that has met its trigger does not meet it again when levels are added to it, or when it is renamed. */
function meetsPack({ solved, packsMet }: Career, { levels }: Pack): boolean {
  // Asked at every command, so the tests that settle it quickly in a long pack come first.
  if (!inRanges(solved, levels.at(-1) as number) || levels.some((level) => inRanges(packsMet, level))) return false;
  return levels.every((level) => inRanges(solved, level));
}

type Met = Pick<WordPlayEvent<'TriggerMet'>, 'trigger'> &
  Partial<Pick<WordPlayEvent<'TriggerMet'>, 'pack' | 'daysOver'>>;

export function meet(draft: Draft, { trigger, pack = null, ...more }: Met): void {
  const { rulesVersion, library, random } = draft.context;
  draft.add({ type: 'TriggerMet', trigger, date: draft.today.date, rulesVersion, pack, ...more });
  const reason = whyNoBonus(draft.career, library);
  const level = reason ? null : drawBonusLevel(draft.career.solved, library, random);
  if (level) draft.add({ type: 'BonusOffered', trigger, level: level.number });
  else draft.add({ type: 'TriggerDropped', trigger, reason: reason ?? 'no-level' });
}

/** Why a trigger that was met now would be dropped. */
export function whyNoBonus({ bonus, solved }: Career, library: Library): DropReason | null {
  if (bonus?.status === 'offered' || bonus?.status === 'active') return `bonus-${bonus.status}`;
  const suits = (number: number): boolean =>
    inRanges(solved, number) && holdsAllStars((library.levels.get(number) as Level).placements);
  return solved.length > 0 && library.order.some(suits) ? null : 'no-level';
}

const BLIND_DRAWS = 16;

/** A solved level with room for all the stars, each equally likely. It looks at every one only if few have room. */
function drawBonusLevel(solved: Ranges, library: Library, random: Random): Level | null {
  const spans = solved.map(([first, last]) => [countUpTo(library, first - 1), countUpTo(library, last)] as const);
  const count = spans.reduce((sum, [from, to]) => sum + to - from, 0);
  const levelAt = (place: number): Level => library.levels.get(library.order[place] as number) as Level;

  for (let draw = 0; draw < BLIND_DRAWS && count > 0; draw++) {
    let skip = random.below(count);
    for (const [from, to] of spans) {
      if (skip >= 0 && from + skip < to && holdsAllStars(levelAt(from + skip).placements)) return levelAt(from + skip);
      skip -= to - from;
    }
  }
  const all = spans.flatMap(([from, to]) => Array.from({ length: to - from }, (_, offset) => levelAt(from + offset)));
  const roomy = all.filter(({ placements }) => holdsAllStars(placements));
  return roomy.length > 0 ? random.pick(roomy) : null;
}

/** The level that was offered, or a new draw if it is not published or has been replaced by a smaller one. */
export function bonusLevel(offered: number, solved: Ranges, library: Library, random: Random): Level | null {
  const level = library.levels.get(offered);
  return level && holdsAllStars(level.placements) ? level : drawBonusLevel(solved, library, random);
}
