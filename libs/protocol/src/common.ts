import { z } from 'zod';
import { POPULATIONS } from '#game/game';

export const time = z.iso.datetime();

export const zonedTime = z.iso.datetime({
  offset: true,
  error: 'must be a time with its zone, such as 2026-01-31T18:00:00Z',
});

export const ban = z.object({
  reason: z.string().nullable().describe('Null if it was erased with an earlier account.'),
  until: time.nullable().describe('Null for a ban without an end.'),
});
export type Ban = z.infer<typeof ban>;

/** The body of every error, sent as `application/problem+json`. */
export const problem = z.object({
  status: z.int(),
  title: z.string(),
  code: z.string(),
  detail: z.string(),
  move: z
    .object({
      index: z.int().describe('From 0.'),
      reason: z.string().describe('The code that it would get if sent alone.'),
    })
    .optional()
    .describe('The first move of an offline attempt that is refused.'),
  ban: ban.optional().describe('With the code `banned`.'),
});
export type Problem = z.infer<typeof problem>;

export const population = z.enum(POPULATIONS);

export const commandId = z.string().min(1).max(64);

/** A date stands for the whole of that day in UTC. */
export const dateOrTime = z.union([z.iso.date(), z.iso.datetime({ offset: true })], {
  error: 'must be a date such as 2026-01-31, alone or with a time and its zone',
});

export const pageQuery = z.object({
  cursor: z.string().max(500).optional().describe('The `next` of the page before.'),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}

/** An object whose shape is the game's; the OpenAPI document lists each game's forms by name. */
export function gameShaped(description: string): z.ZodType<object, object> {
  return z.looseObject({}).describe(description);
}

export const ruleChanges = z.record(z.string(), z.unknown()).describe('A JSON merge patch of the rules.');

export const warnings = z.array(z.string()).optional().describe('Names the fields that were sent and ignored.');

export const playerName = z.object({ id: z.string(), name: z.string() });
export type PlayerName = z.infer<typeof playerName>;

export const author = playerName
  .nullable()
  .describe("The member of staff who made the change. Null for Kibitz itself, and for a demo's visitors.");
