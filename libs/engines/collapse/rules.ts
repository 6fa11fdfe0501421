import { z } from 'zod';
import { MAX_STARS } from '#game/attempts';
import { refuse, type GuardedRefusal } from '#game/refusal';
import { starsBefore, type Level, type Library, type World } from './level';
import { MAX_LEVELS_PER_WORLD, MAX_MOVES, MAX_WORLDS } from './limits';
import type { Scoring } from './stars';

export const MAX_GATE_STARS = MAX_STARS * MAX_LEVELS_PER_WORLD * (MAX_WORLDS - 1);

export const rulesSchema = z.strictObject({
  par: z
    .record(z.string(), z.int().min(1).max(MAX_MOVES))
    .describe('The most moves that earn three stars, by level. It overrides the level file.'),
  twoStarSlack: z.int().min(0).max(10).describe('Moves over par that still earn two stars.'),
  unlockStars: z.record(z.string(), z.int().min(0).max(MAX_GATE_STARS)).describe('By world: the stars that open it.'),
});
export type Rules = z.infer<typeof rulesSchema>;

export const DEFAULT_RULES: Rules = { par: {}, twoStarSlack: 2, unlockStars: { 2: 15 } };

export function parOf(level: Pick<Level, 'id' | 'par'>, { par }: Rules): number {
  return (Object.hasOwn(par, level.id) ? par[level.id] : undefined) ?? level.par;
}

export function scoringOf(level: Pick<Level, 'id' | 'par'>, rules: Rules): Scoring {
  return { par: parOf(level, rules), twoStarSlack: rules.twoStarSlack };
}

/** The stars, from all worlds, that open this one. */
export function gateOf(world: World, { unlockStars }: Rules): number {
  return Math.min(unlockStars[world.id] ?? world.unlockStars, world.highestGate ?? Infinity);
}

/** Only what differs from `current` is checked, so that a value left behind by a withdrawal blocks no other change. */
export function checkRules(rules: Rules, library: Library, current?: Rules): GuardedRefusal | null {
  for (const [id, par] of Object.entries(rules.par).filter(([id, par]) => current?.par[id] !== par)) {
    const level = library.levels.find((candidate) => candidate.id === id);
    if (!level) return refuse('unknown-level', `par.${id}: there is no level with this id.`, 'invalid');
    if (par < level.optimum) {
      const tooLow = `par.${id}: ${par} is below the optimum`;
      const detail = `${tooLow}; this level takes at least ${level.optimum} moves.`;
      return { ...refuse('par-below-optimum', detail, 'invalid'), publicDetail: `${tooLow}, so nobody could make it.` };
    }
  }
  for (const [id, gate] of Object.entries(rules.unlockStars).filter(
    ([id, gate]) => current?.unlockStars[id] !== gate,
  )) {
    const world = library.worlds.find((candidate) => String(candidate.id) === id);
    if (!world) return refuse('unknown-world', `unlockStars.${id}: there is no world with this number.`, 'invalid');
    const onOffer = starsBefore(world.id, library);
    // A gate from metadata.json may wait for levels to come.
    if (gate > onOffer && gate !== world.unlockStars) {
      const detail = `unlockStars.${id}: nobody could reach ${gate} stars; the worlds before it hold ${onOffer}.`;
      return refuse('gate-unreachable', detail, 'invalid');
    }
  }
  return null;
}
