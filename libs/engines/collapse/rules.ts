import { z } from 'zod';
import { MAX_STARS } from '#game/attempts';
import { refuse, type Refusal } from '#game/refusal';
import { declareRules, rule, whole } from '#game/rules';
import type { StarLimits } from '#game/stars';
import { starsBefore, type Level, type Library, type World } from './level';
import { MAX_LEVELS_PER_WORLD, MAX_MOVES, MAX_WORLDS } from './limits';

export const MAX_GATE_STARS = MAX_STARS * MAX_LEVELS_PER_WORLD * (MAX_WORLDS - 1);

const pars = z.record(z.string(), whole(1, MAX_MOVES));
const gates = z.record(z.string(), whole(0, MAX_GATE_STARS));

export const {
  schema: rulesSchema,
  defaults: DEFAULT_RULES,
  affects,
} = declareRules({
  par: rule(pars, {}, 'score', 'The most moves that earn three stars, by level. It overrides the level file.'),
  twoStarSlack: rule(whole(0, 10), 2, 'score', 'Moves over par that still earn two stars.'),
  unlockStars: rule(gates, { 2: 15 }, 'estimate', 'By world: the stars that open it.'),
});
export type Rules = z.infer<typeof rulesSchema>;

export function parOf(level: Pick<Level, 'id' | 'par'>, { par }: Rules): number {
  return (Object.hasOwn(par, level.id) ? par[level.id] : undefined) ?? level.par;
}

export function scoringOf(level: Pick<Level, 'id' | 'par'>, rules: Rules): StarLimits {
  return { par: parOf(level, rules), twoStarSlack: rules.twoStarSlack };
}

/** The stars, from all worlds, that open this one. */
export function gateOf(world: World, { unlockStars }: Rules): number {
  return Math.min(unlockStars[world.id] ?? world.unlockStars, world.highestGate ?? Infinity);
}

/** Only what differs from `current` is checked, as with pars. */
export function checkGates(rules: Rules, library: Library, current?: Rules): Refusal | null {
  for (const [id, gate] of Object.entries(rules.unlockStars)) {
    if (current?.unlockStars[id] === gate) continue;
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
