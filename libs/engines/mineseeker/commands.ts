import { z } from 'zod';
import type { Outage, Population } from '#game/game';
import { whole } from '#game/rules';
import { SIZE, type Side } from './board';
import { STRENGTHS } from './bot-roster';
import type { Mode } from './events';

const line = whole(0, SIZE - 1);

export const startSchema = z
  .strictObject({
    opponent: z.enum(['invite', 'anyone', 'bot']).optional().describe('`invite` unless given.'),
    strength: z.enum(STRENGTHS).optional().describe("The bot's strength; `medium` unless given."),
    turnSeconds: z.int().min(5).max(86_400).optional().describe('A limit on each move. Running out loses the match.'),
  })
  .refine(({ opponent, strength }) => strength === undefined || opponent === 'bot', {
    path: ['strength'],
    error: 'only a bot has a strength; set opponent to "bot"',
  })
  .refine(({ opponent, turnSeconds }) => turnSeconds === undefined || opponent !== 'anyone', {
    path: ['turnSeconds'],
    error: 'a quick match has a fixed turn limit; leave this out',
  });

export const commandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('join') }),
  z.object({ type: z.literal('reveal'), row: line, col: line }),
  z.object({ type: z.literal('bomb'), row: line, col: line }),
  z.object({ type: z.literal('resign') }),
  z.object({ type: z.literal('rematch') }),
  z.object({ type: z.literal('withdrawRematch') }),
  z.object({ type: z.literal('declineRematch') }),
]);

/** The scheduler's way to start the match that two players have agreed on. */
export interface RematchStart {
  readonly rematchOf: string;
  readonly mode: Mode;
  readonly red: string;
  readonly blue: string;
  readonly first: Side;
  readonly population: Population;
  readonly turnSeconds: number | null;
}

export type PlayerStart = z.infer<typeof startSchema>;
export type Start = PlayerStart | RematchStart;

export type PlayerCommand = z.infer<typeof commandSchema>;
export type Move = Extract<PlayerCommand, { type: 'reveal' | 'bomb' }>;
export type SchedulerCommand =
  | { readonly type: 'expire' }
  | { readonly type: 'extendDeadline'; readonly outage: Outage }
  | { readonly type: 'linkRematch' };
export type Command = PlayerCommand | SchedulerCommand;
