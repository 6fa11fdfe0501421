import { z } from 'zod';
import type { LevelCard } from './attempts';
import type { Effect, Game } from './game';
import { refuse, type GuardedRefusal } from './refusal';

export interface Rule<Schema extends z.ZodType = z.ZodType> {
  readonly schema: Schema;
  readonly initial: z.output<Schema>;
  readonly affects: Effect;
}

export const whole = (min: number, max: number): z.ZodInt => z.int().min(min).max(max);

export function rule<Schema extends z.ZodType>(
  schema: Schema,
  initial: z.output<Schema>,
  affects: Effect,
  description: string,
): Rule<Schema> {
  return { schema: schema.describe(description), initial, affects };
}

type Each<Rules extends Record<string, Rule>, Field extends keyof Rule> = { [Name in keyof Rules]: Rules[Name][Field] };

/** A game's `schemas.rules`, `defaultRules` and `affects`, from one line for each rule. */
export function declareRules<Rules extends Record<string, Rule>>(
  rules: Rules,
): {
  schema: z.ZodObject<Each<Rules, 'schema'>, z.core.$strict>;
  defaults: Each<Rules, 'initial'>;
  affects: Each<Rules, 'affects'>;
} {
  const each = <Field extends keyof Rule>(field: Field): Each<Rules, Field> =>
    Object.fromEntries(Object.entries(rules).map(([name, all]) => [name, all[field]])) as Each<Rules, Field>;
  return { schema: z.strictObject(each('schema')), defaults: each('initial'), affects: each('affects') };
}

export function tunedPars({ par }: Game, rules: object = {}): Map<string, number> {
  return new Map(Object.entries((par && (rules as Record<string, Record<string, number>>)[par.rule]) ?? {}));
}

/** Looks up the par that players get on a level under these rules. */
export function parsUnder(game: Game, rules: object): (card: LevelCard) => number {
  const tuned = tunedPars(game, rules);
  return ({ level, par = 0 }) => tuned.get(level) ?? par;
}

/** Every level's par, in the shape of the rules. Without `rules`, the levels' own. */
export function everyPar(game: Game, library: unknown, rules: object = {}): Record<string, unknown> {
  if (!game.par || !game.attempts) return {};
  const parOf = parsUnder(game, rules);
  return {
    [game.par.rule]: Object.fromEntries(game.attempts.levels(library).map((card) => [card.level, parOf(card)])),
  };
}

/** Only what differs from `current` is checked, so that a value left behind by a withdrawal blocks no other change. */
export function checkRules(game: Game, rules: object, library: unknown, current?: object): GuardedRefusal | null {
  // Its pars may arrive before its levels do, and no optimum is known.
  if (game.reported) return null;
  const before = tunedPars(game, current);
  const cards = (game.par && game.attempts?.levels(library)) ?? [];
  for (const [id, par] of tunedPars(game, rules)) {
    if (before.get(id) === par) continue;
    const [card, field] = [cards.find(({ level }) => level === id), `${game.par?.rule}.${id}`];
    if (!card) return refuse('unknown-level', `${field}: there is no level with this id.`, 'invalid');
    if (par >= (card.optimum ?? 0)) continue;
    const tooLow = `${field}: ${par} is below the optimum`;
    const refusal = refuse(
      'par-below-optimum',
      `${tooLow}; this level takes at least ${card.optimum} moves.`,
      'invalid',
    );
    return { ...refusal, publicDetail: `${tooLow}, so nobody could make it.` };
  }
  return game.checkRules?.(rules, library, current) ?? null;
}
