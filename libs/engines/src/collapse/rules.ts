import { z } from 'zod';
import { refuse, type Refusal } from '../core/refusal';
import { findLevel, indexLevels, type Level, type Library, type World } from './level';
import { MAX_LEVELS_PER_WORLD, MAX_MOVES, MAX_WORLDS } from './limits';
import { MAX_STARS, type Scoring } from './stars';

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
  return unlockStars[world.id] ?? world.unlockStars;
}

export function checkRules(rules: Rules, library: Library): Refusal | null {
  for (const [id, par] of Object.entries(rules.par)) {
    const level = findLevel(library, id);
    if (!level) return refuse('unknown-level', `par.${id}: there is no level with this id.`, 'invalid');
    if (par < level.optimum) {
      const detail = `par.${id}: ${par} is below the optimum; this level takes at least ${level.optimum} moves.`;
      return refuse('par-below-optimum', detail, 'invalid');
    }
  }
  for (const [id, gate] of Object.entries(rules.unlockStars)) {
    const world = library.worlds.find((candidate) => String(candidate.id) === id);
    if (!world) return refuse('unknown-world', `unlockStars.${id}: there is no world with this number.`, 'invalid');
    const onOffer = starsBefore(world.id, library);
    // A gate from metadata.json may wait for levels to come, and must not block every other change meanwhile.
    if (gate > onOffer && gate !== world.unlockStars) {
      const detail = `unlockStars.${id}: nobody could reach ${gate} stars; the worlds before it hold ${onOffer}.`;
      return refuse('gate-unreachable', detail, 'invalid');
    }
  }
  return null;
}

export function starsBefore(worldId: number, { levels }: Library): number {
  return MAX_STARS * levels.filter(({ world }) => world.id < worldId).length;
}

/**
 * A new board drops its level's par override, and a new gate in metadata.json replaces the rule's.
 * A file that changes the par in force changes no rule, but still takes a new version, since stars are split by version.
 */
export function rulesAfter(
  { rules, library }: { readonly rules: Rules; readonly library: Library },
  incoming: readonly Level[],
): Rules | null {
  const replaced = incoming.filter(
    ({ id, boardHash }) => Object.hasOwn(rules.par, id) && findLevel(library, id)?.boardHash !== boardHash,
  );
  const regated = indexLevels(incoming).worlds.filter(
    ({ id, unlockStars }) =>
      (rules.unlockStars[id] ?? unlockStars) !== unlockStars &&
      library.worlds.find((world) => world.id === id)?.unlockStars !== unlockStars,
  );
  const newPar = incoming.some((level) => {
    const current = findLevel(library, level.id);
    return current?.boardHash === level.boardHash && parOf(current, rules) !== parOf(level, rules);
  });
  if (replaced.length + regated.length === 0 && !newPar) return null;
  return {
    ...rules,
    par: Object.fromEntries(Object.entries(rules.par).filter(([id]) => !replaced.some((level) => level.id === id))),
    unlockStars: { ...rules.unlockStars, ...Object.fromEntries(regated.map((world) => [world.id, world.unlockStars])) },
  };
}
