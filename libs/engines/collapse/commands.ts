import { z } from 'zod';
import { whole } from '#game/rules';
import { DIRECTIONS, MAX_SIDE } from './board';

const coordinate = whole(0, MAX_SIDE - 1);

export const startSchema = z.object({ level: z.string().min(1).max(64) });
export type Start = z.infer<typeof startSchema>;

export const commandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('push'), x: coordinate, y: coordinate, direction: z.enum(DIRECTIONS) }),
  z.object({ type: z.literal('undo') }),
  z.object({ type: z.literal('hint') }),
  z.object({ type: z.literal('quit') }),
]);
export type Command = z.infer<typeof commandSchema>;
