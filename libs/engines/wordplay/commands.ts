import { z } from 'zod';
import type { Save } from './saves/save';

export const MODES = ['regular', 'daily', 'bonus'] as const;
export type Mode = (typeof MODES)[number];

const digits = z
  .string()
  .trim()
  .regex(/^\d{1,15}$/);

export const startSchema = z.object({
  mode: z.enum(MODES).optional().describe('`regular` by default.'),
  level: z
    .union([z.int().min(0), digits], { error: "expected a level's number" })
    .nullish()
    .describe('For a regular board; the frontier level by default. The other modes choose their own.'),
});
export type Start = z.infer<typeof startSchema>;

export const commandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('word'), word: z.string().max(256) }),
  z.object({ type: z.literal('hint') }),
  z.object({ type: z.literal('target'), row: z.int(), col: z.int() }),
  z.object({ type: z.literal('rocket') }),
  z.object({ type: z.literal('forfeit') }),
]);
export type Command = z.infer<typeof commandSchema>;

export const careerCommandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('visit') }),
  z.object({ type: z.literal('claimGift') }),
  z.object({ type: z.literal('spin') }),
]);

/** No schema admits the last two: only routes for staff issue them. */
export type CareerCommand =
  | z.infer<typeof careerCommandSchema>
  | { readonly type: 'importSave'; readonly save: Save }
  | { readonly type: 'adjustCoins'; readonly amount: number };
