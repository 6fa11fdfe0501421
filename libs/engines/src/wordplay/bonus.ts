import type { Random } from '../core/random';
import { hasBonusWaiting, type Career } from './career';
import type { Draft } from './draft';
import type { TriggerMet } from './events';
import type { Level } from './levels/level';
import { countUpTo, type Library, type Pack } from './levels/library';
import { inRanges, type Ranges } from './ranges';
import type { Trigger } from './rules';
import { holdsAllStars } from './stars';
import { isNewDay, meetsSpeed, meetsStreak, withDay } from './triggers';

/** What a command achieved that a trigger may answer. */
export interface Feats {
  /** A level solved for the first time. */
  readonly firstSolve?: number;
  readonly frontier?: boolean;
  readonly daily?: boolean;
}

/** The end of every accepted command: marks the day, then judges the triggers in their order. */
export function judgeTriggers(draft: Draft, { firstSolve, frontier, daily }: Feats = {}): void {
  const { rules, rulesVersion, library } = draft.context;
  if (isNewDay(draft.career.streak, draft.today)) {
    const streak = withDay(draft.career.streak, draft.today);
    draft.add({ type: 'DayVisited', date: draft.today, streak: streak.days, rulesVersion });
    if (meetsStreak(streak, rules)) meet(draft, 'streak');
  }
  const pack = firstSolve === undefined ? undefined : library.packOf.get(firstSolve);
  if (pack && meetsPack(draft.career, pack)) {
    meet(draft, 'pack', { name: pack.name, first: pack.levels[0] as number, last: pack.levels.at(-1) as number });
  }
  if (frontier && meetsSpeed(draft.career.solveTimes, rules)) meet(draft, 'speed');
  if (daily) meet(draft, 'daily');
}

/** A pack that has met its trigger does not meet it again when levels are added to it, or when it is renamed. */
function meetsPack({ solved, packsMet }: Career, { levels }: Pack): boolean {
  const allSolved = levels.findLast((level) => !inRanges(solved, level)) === undefined;
  return allSolved && !levels.some((level) => inRanges(packsMet, level));
}

function meet(draft: Draft, trigger: Trigger, pack: TriggerMet['pack'] = null): void {
  const { rulesVersion, library, random } = draft.context;
  draft.add({ type: 'TriggerMet', trigger, date: draft.today, rulesVersion, pack });
  const { career } = draft;
  if (hasBonusWaiting(career)) {
    const reason = career.bonus?.status === 'active' ? 'bonus-active' : 'bonus-offered';
    return draft.add({ type: 'TriggerDropped', trigger, reason });
  }
  const level = drawBonusLevel(career.solved, library, random);
  if (level) draft.add({ type: 'BonusOffered', trigger, level: level.number });
  else draft.add({ type: 'TriggerDropped', trigger, reason: 'no-level' });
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
