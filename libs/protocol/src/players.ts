import { z } from 'zod';
import { ban, playerName, population } from './common';
import { ROLES } from './roles';
import { route } from './route';

export const GUEST_PREFIX = 'anon_';
/** The name of a player whose account was deleted, and who has no profile. */
export const ANONYMOUS = 'Anonymous';
export const MAX_NAME_CHARACTERS = 32;

const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** Characters as a reader sees them: a flag or an accented letter is one. */
export function characters(text: string): string[] {
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}

/** Without the controls that set the direction of the text after them, which only an old name can hold. */
export function shownName(name: string): string {
  return name.replace(/[\u202A-\u202E\u2066-\u2069]/g, '');
}

export const displayName = z
  .string()
  .trim()
  .min(1, 'a name needs at least one character')
  .max(512, { error: `at most ${MAX_NAME_CHARACTERS} characters`, abort: true })
  .refine((name) => characters(name).length <= MAX_NAME_CHARACTERS, `at most ${MAX_NAME_CHARACTERS} characters`)
  .refine((name) => !/[\p{Cc}\p{Cs}\u2028\u2029]/u.test(name), 'a name cannot hold control characters');

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const timeZone = z.string().max(64).refine(isTimeZone, 'expected an IANA time zone such as Europe/Paris');

export const player = playerName.extend({ population, timeZone: z.string() });
export type Player = z.infer<typeof player>;

export const session = z.object({ player, token: z.string() });
export type Session = z.infer<typeof session>;

export const role = z.enum(ROLES);

export const member = playerName.extend({ role });
export type Member = z.infer<typeof member>;

export const me = z.object({
  player,
  designer: z.boolean().describe('Whether the token may publish, playtest and see answers.'),
  registered: z.boolean().describe('Whether the player has a password, and so can sign in elsewhere.'),
  staff: member.optional().describe("Set for a member's token, and for the designer token."),
  outsideId: z.string().optional().describe("Set for a player who signs in through the studio's identity provider."),
  ban: ban.optional().describe('Set while the player is banned.'),
});
export type Me = z.infer<typeof me>;

export const createPlayer = route({
  method: 'POST',
  path: '/players',
  summary: 'Create a player; without a name, a guest',
  access: 'anyone',
  body: z.object({ name: displayName.optional(), timeZone: timeZone.optional() }).default({}),
  response: session,
  status: 201,
});

export const getMe = route({
  method: 'GET',
  path: '/me',
  summary: 'Whom the token acts for',
  access: 'player',
  response: me,
});

export const updateMe = route({
  method: 'PATCH',
  path: '/me',
  summary: "Change the time zone in which the player's days begin",
  access: 'player',
  body: z.strictObject({ timeZone }),
  response: me,
});
