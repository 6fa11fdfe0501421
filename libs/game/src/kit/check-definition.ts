import { z } from 'zod';
import { check } from '../refusal';
import type { AnyDefinition } from './definition';

// A game may be written in JavaScript, or be loaded without a type check, so its definition is checked when it runs.

export const code = z.custom((value) => typeof value === 'function', { error: orMissing('must be a function') });
export const objectSchema = z.instanceof(z.ZodObject, { error: orMissing('must be a z.object({ … })') });
const title = z.string().trim().min(1).max(80);

function orMissing(message: string): (issue: { input?: unknown }) => string {
  return ({ input }) => (input === undefined ? 'is missing' : message);
}

/** A record whose keys are plain names, and none of those that Kibitz uses in the same place. */
function named(value: z.ZodType, taken: readonly string[] = []): z.ZodType {
  return z.record(z.string(), value).superRefine((record, context) => {
    for (const name of Object.keys(record)) {
      const fault = taken.includes(name) ? 'is a name that Kibitz uses itself; choose another' : undefined;
      const message = /^[A-Za-z][A-Za-z0-9]{0,39}$/.test(name) ? fault : 'must be named in letters and digits';
      if (message) context.addIssue({ code: 'custom', path: [name], message });
    }
  });
}

export function ruleShape(taken: readonly string[] = []): z.ZodType {
  const rule = z
    .instanceof(z.ZodDefault, { error: 'must be a schema that ends in .default(…)' })
    .refine((schema) => schema.safeParse(schema.def.defaultValue).success, 'has a default that it does not allow');
  return named(rule, taken).optional();
}

const MOST_THRESHOLD_VALUES = 200;
const COMMAND_FIELDS = ['type', 'commandId', 'seq'];
const input = objectSchema.refine(
  ({ shape }) => !COMMAND_FIELDS.some((field) => field in shape),
  `cannot have a field called ${COMMAND_FIELDS.join(', ')}: every command has those`,
);

interface Kit {
  readonly parts: z.ZodRawShape;
  readonly commands: readonly string[];
  readonly rules: readonly string[];
}

/** Throws an error that names the fields at fault. */
export function checkDefinition(game: AnyDefinition, kit: Kit): void {
  const schema = z.strictObject({
    id: z.string().regex(/^[a-z][a-z0-9]{0,31}$/, 'must be lower-case letters and digits, starting with a letter'),
    title,
    description: z.string().max(300).optional(),
    board: z.string().optional(),
    setup: code,
    moves: named(z.strictObject({ input: input.optional(), play: code }, { error: moveFault }), kit.commands).refine(
      (moves) => Object.keys(moves as object).length > 0,
      'must hold a move',
    ),
    legalMoves: code.optional(),
    view: code.optional(),
    bot: code.optional(),
    public: z.array(z.string()).optional(),
    facts: named(objectSchema).optional(),
    scoring: ruleShape(kit.rules),
    bonuses: named(
      z.strictObject({ on: z.string(), title: title.optional(), points: code, threshold: z.string().optional() }),
    ).optional(),
    counters: named(z.union([z.string(), code]), ['moves', 'points', ...paidCounters(game)]).optional(),
    achievements: named(
      z.strictObject({ title, description: z.string(), on: z.string(), times: z.int().min(1).optional() }),
    ).optional(),
    version: z.int().min(1).optional(),
    migrate: code.optional(),
    ...kit.parts,
  });
  const checked = check(schema, game, 'invalid-game');
  const fault = checked.ok ? referenceFault(game) : checked.detail.replace('What was sent', 'it');
  if (fault) throw definitionError(fault);
}

export function definitionError(fault: string): TypeError {
  return new TypeError(`The game's definition is wrong: ${fault}.`);
}

function moveFault({ code }: { code?: string }): string | undefined {
  return code === 'invalid_type' ? 'must be { input, play }, or { play } for a move with no input' : undefined;
}

function paidCounters(game: AnyDefinition | undefined): string[] {
  return Object.keys(game?.bonuses ?? {}).map((id) => `${id}Points`);
}

function referenceFault(game: AnyDefinition & { readonly view?: unknown }): string | null {
  const { bonuses = {}, scoring = {}, facts } = game;
  if (game.public && !game.view) return 'public: needs a view. Without one, everyone sees everything';
  const stranger = facts && game.public?.find((name) => !(name in facts || name in game.moves));
  if (stranger) return `public: there is no move or fact called ${stranger}`;
  for (const [id, { on, threshold }] of Object.entries(bonuses)) {
    if (facts && !(on in facts)) return `bonuses.${id}.on: there is no fact called ${on}`;
    if (threshold === undefined) continue;
    const rule = scoring[threshold]?.unwrap();
    const values = rule instanceof z.ZodNumber && rule.isInt ? (rule.maxValue ?? NaN) - (rule.minValue ?? NaN) : NaN;
    if (values <= MOST_THRESHOLD_VALUES) continue;
    const range = `whose .min() and .max() are at most ${MOST_THRESHOLD_VALUES} apart`;
    return `bonuses.${id}.threshold: must name a z.int() in scoring ${range}`;
  }
  return null;
}
