import { z } from 'zod';
import { check } from './refusal';

const command = z.discriminatedUnion('type', [
  z.object({ type: z.literal('push') }),
  z.object({ type: z.literal('undo') }),
]);

test.each<[z.ZodType, unknown, string]>([
  [z.string(), undefined, 'is missing'],
  [z.string(), 3, 'must be text'],
  [z.int(), 1.5, 'must be a whole number'],
  [z.coerce.number(), 'many', 'must be a number'],
  [z.int().max(100_000), 1e6, 'must be at most 100,000'],
  [z.number().positive(), 0, 'must be more than 0'],
  [z.string().min(1), '', 'must not be empty'],
  [z.string().max(3), 'long', 'must be at most 3 characters'],
  [z.array(z.int()).max(1), [1, 2], 'must hold at most 1 item'],
  [z.enum(['easy', 'normal', 'hard']), 'x', 'must be easy, normal or hard'],
  [z.string().regex(/^\d+$/), 'x', 'is not written in a form that can be read'],
  [z.iso.date(), '31/01', 'must be a date such as 2026-01-31'],
  [z.union([z.int(), z.literal('daily')]), 'x', 'must be a number, or must be daily'],
  [z.strictObject({}), { effectiveAt: 1 }, 'has no field called "effectiveAt"'],
  [z.int().refine(() => false), 1, 'is not allowed'],
  [z.int('needs a count'), 'x', 'needs a count'],
])('issue %# follows its field in plain words', (schema, field, words) => {
  const refusal = { ok: false, kind: 'invalid', code: 'bad', detail: `field: ${words}` };
  expect(check(z.object({ field: schema }), { field }, 'bad')).toEqual(refusal);
});

test('an unknown type is told the known ones, and an issue of the whole has a subject', () => {
  expect(check(command, { type: 'fly' }, 'bad')).toMatchObject({ detail: 'type: must be push or undo' });
  expect(check(command, [], 'bad')).toMatchObject({ detail: 'What was sent must be an object' });
});
