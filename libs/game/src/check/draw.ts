import { z } from 'zod';
import type { Random } from '../random';

type Schema = z.core.JSONSchema.JSONSchema;

/** Most numbers in a move are small: a cell, a card, a count. */
const USUAL_SPAN = 10;
const WIDEST_SPAN = 1000;
const MOST_EXTRA_ITEMS = 3;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const DEEPEST = 6;

/** Gives a source of inputs in the schema's shape. It knows no patterns or refinements, so parse what it gives. */
export function drawsFrom(schema: z.ZodType): (random: Random) => unknown {
  const described = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return (random) => draw(described, random, 0);
}

function draw(schema: unknown, random: Random, depth: number): unknown {
  if (typeof schema !== 'object' || depth > DEEPEST) return null;
  const { type, enum: choices, oneOf, anyOf = oneOf, ...rest } = schema as Schema;
  const inner = (part: unknown): unknown => draw(part, random, depth + 1);
  if ('const' in rest) return rest.const;
  if (choices) return random.pick(choices);
  if (anyOf) return inner(random.pick(anyOf));
  switch (type) {
    case 'object': {
      const fields = Object.entries(rest.properties ?? {});
      const given = fields.filter(([name]) => rest.required?.includes(name) || random.chance(0.5));
      return Object.fromEntries(given.map(([name, field]) => [name, inner(field)]));
    }
    case 'array':
      return rest.prefixItems?.map(inner) ?? listOf(rest.minItems, rest.maxItems, random).map(() => inner(rest.items));
    case 'string':
      return listOf(rest.minLength, rest.maxLength, random)
        .map(() => random.pick(LETTERS))
        .join('');
    case 'integer':
    case 'number':
      return drawNumber(rest, random);
    case 'boolean':
      return random.chance(0.5);
    default:
      return null;
  }
}

function listOf(fewest = 0, most = Infinity, random: Random): null[] {
  return new Array<null>(Math.min(most, fewest + random.below(MOST_EXTRA_ITEMS + 1))).fill(null);
}

/** Mostly near 0, where the schema allows that; else anywhere within a sensible span, or at a limit. */
function drawNumber({ minimum = -Infinity, maximum = Infinity }: Schema, random: Random): number {
  const origin = Math.min(maximum, Math.max(minimum, 0));
  const span = random.chance(0.8) ? USUAL_SPAN : WIDEST_SPAN;
  const [low, high] = [Math.max(minimum, origin - 1), Math.min(maximum, origin + span)];
  return low + random.below(high - low + 1);
}
