import { z } from 'zod';
import { ban, commandId, time, zonedTime } from './common';
import { displayName, player } from './players';
import { downloadMyData } from './profiles';
import { route } from './route';
import { auditRecord } from './staff';

export const MAX_REASON_LENGTH = 500;
export const MAX_COINS_ADJUSTED = 1_000_000;

const reason = z
  .string()
  .trim()
  .min(1, 'give a reason')
  .max(MAX_REASON_LENGTH)
  .regex(/^[^\0\p{Cs}]*$/u, 'a reason cannot hold a NUL or half a character');
const optionalReason = z.object({ reason: reason.optional() }).default({});
const done = z.object({});

const ABOUT_A_PLAYER = { access: 'support', personal: 'id', strict: true } as const;

export const supportFile = z.object({
  player: player.extend({
    registered: z.boolean(),
    createdAt: time,
    outsideId: z.string().nullable().describe("The studio's own id, by which the player signs in."),
  }),
  reportedAs: z.string().nullable().describe('The player id under which their reported attempts are listed.'),
  ban: ban.nullable(),
  hidden: z.boolean(),
  wallets: z.array(z.object({ game: z.string(), coins: z.int() })),
  voidedMatches: z.array(z.string()).describe('Those that were voided from this page.'),
  history: z.array(auditRecord).describe('The latest 50 changes that staff made, the newest first.'),
});
export type SupportFile = z.infer<typeof supportFile>;

export const getSupportFile = route({
  method: 'GET',
  path: '/players/:id/support',
  summary: 'What support needs to know of a player',
  ...ABOUT_A_PLAYER,
  response: supportFile,
});

export const banPlayer = route({
  method: 'POST',
  path: '/players/:id/ban',
  summary: 'Ban a player, and end their matches with others',
  ...ABOUT_A_PLAYER,
  body: z.object({
    reason: reason.describe('The player is told.'),
    until: zonedTime.nullish().describe('Without it, until it is lifted.'),
  }),
  audited: ['reason', 'until'],
  response: z.object({ ban }),
});

export const unbanPlayer = route({
  method: 'DELETE',
  path: '/players/:id/ban',
  summary: 'Lift a ban',
  ...ABOUT_A_PLAYER,
  body: optionalReason,
  audited: ['reason'],
  response: done,
});

export const hidePlayer = route({
  method: 'POST',
  path: '/players/:id/hidden',
  summary: 'Hide a player from every leaderboard',
  ...ABOUT_A_PLAYER,
  body: optionalReason,
  audited: ['reason'],
  response: done,
});

export const unhidePlayer = route({
  method: 'DELETE',
  path: '/players/:id/hidden',
  summary: 'Show a player on leaderboards again',
  ...ABOUT_A_PLAYER,
  body: optionalReason,
  audited: ['reason'],
  response: done,
});

export const renamePlayer = route({
  method: 'POST',
  path: '/players/:id/name',
  summary: 'Rename a player, who then signs in by the new name',
  ...ABOUT_A_PLAYER,
  body: z.object({ name: displayName, reason: reason.optional() }),
  audited: ['oldName', 'name', 'reason'],
  response: z.object({ name: z.string(), oldName: z.string() }),
});

export const voidMatch = route({
  method: 'POST',
  path: '/players/:id/voided-matches',
  summary: "Void one of a player's rated matches, for all who played in it",
  ...ABOUT_A_PLAYER,
  body: z.object({ matchId: z.string().max(128), reason: reason.optional() }),
  audited: ['matchId', 'reason'],
  response: done,
});

export const restoreMatch = route({
  method: 'DELETE',
  path: '/players/:id/voided-matches/:matchId',
  summary: 'Let a voided match count again',
  ...ABOUT_A_PLAYER,
  body: optionalReason,
  audited: ['matchId', 'reason'],
  response: done,
});

export const adjustCoins = route({
  method: 'POST',
  path: '/players/:id/coins/:game',
  summary: "Add coins to a player's wallet, or take some back",
  ...ABOUT_A_PLAYER,
  body: z.object({
    amount: z
      .int()
      .min(-MAX_COINS_ADJUSTED)
      .max(MAX_COINS_ADJUSTED)
      .refine((amount) => amount !== 0, 'must not be 0')
      .describe('Negative to take coins back.'),
    reason,
    commandId: commandId.optional().describe('Sent again, it pays nothing.'),
  }),
  audited: ['game', 'amount', 'coins', 'reason', 'repeated'],
  response: z.object({
    coins: z.int().describe('What the wallet then holds.'),
    repeated: z.literal(true).optional().describe('Set if this `commandId` had been paid already.'),
  }),
});

export const createPasswordReset = route({
  method: 'POST',
  path: '/players/:id/password-reset',
  summary: 'Make a one-time link by which a player chooses a new password',
  ...ABOUT_A_PLAYER,
  audited: ['expiresAt'],
  response: z.object({
    link: z.string().describe('It ends any earlier one.'),
    token: z.string().describe('The part of the link that `POST /sessions/reset` takes.'),
    expiresAt: time,
  }),
  status: 201,
});

export const exportPlayer = route({
  method: 'GET',
  path: '/players/:id/data',
  summary: "Export a player's data, less the secrets of play that still goes on",
  ...ABOUT_A_PLAYER,
  response: downloadMyData.response,
});

export const erasePlayer = route({
  method: 'DELETE',
  path: '/players/:id',
  summary: 'Erase a player; their matches stay, anonymous',
  ...ABOUT_A_PLAYER,
  response: done,
});
