import { z } from 'zod';
import { ROLES } from '#protocol/roles';
import { AUDIT_OUTCOMES } from '#protocol/staff';
import type { AccountTables } from '../players/accounts-database';

const count = z.int().nonnegative();
const text = z.string().refine((value) => !value.includes('\0'), 'expected text without NUL');
const role = z.enum(ROLES);

interface Exported<Kind extends string, Fields extends z.ZodRawShape> {
  readonly table: keyof AccountTables;
  /** A field that no two rows share. */
  readonly key: string;
  readonly line: z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Fields>;
}

function exported<const Kind extends string, Fields extends z.ZodRawShape>(
  kind: Kind,
  table: keyof AccountTables,
  key: keyof Fields & string,
  fields: Fields,
): Exported<Kind, Fields> {
  return { table, key, line: z.object({ kind: z.literal(kind), ...fields }) };
}

/** What an export holds of the accounts, in order. Each field is its column, in camel case. */
export const ACCOUNT_TABLES = [
  exported('player', 'players', 'id', {
    id: text,
    name: text,
    login: text.nullable(),
    passwordHash: text.nullable(),
    timeZone: text,
    salt: text,
    createdAt: count,
  }),
  exported('token', 'tokens', 'hash', { hash: text, playerId: text, usedAt: count }),
  exported('outsideId', 'outside_ids', 'playerId', { outsideId: text, playerId: text }),
  exported('erasedId', 'erased_outside_ids', 'hash', { hash: text, erasedAt: count }),
  exported('outsideAccount', 'outside_accounts', 'playerId', { outsideId: text, playerId: text }),
  exported('ban', 'bans', 'playerId', {
    playerId: text,
    reason: text.nullable(),
    until: count.nullable(),
    unsettledSince: count.nullable(),
  }),
  exported('erasedBan', 'erased_bans', 'hash', { hash: text, until: count.nullable() }),
  exported('hiddenPlayer', 'hidden_players', 'playerId', { playerId: text }),
  exported('voidedMatch', 'voided_matches', 'matchId', { matchId: text, game: text, endedAt: count, playerId: text }),
  exported('member', 'staff', 'id', {
    id: text,
    name: text,
    role,
    tokenHash: text,
    salt: text,
    createdAt: count,
    revokedAt: count.nullable(),
  }),
  exported('audit', 'audit', 'id', {
    id: text,
    at: count,
    actorId: text,
    role,
    action: text,
    target: text,
    playerId: text.nullable(),
    changes: count,
    outcome: z.enum(AUDIT_OUTCOMES),
    code: text.nullable(),
    details: text.nullable(),
  }),
] as const;
