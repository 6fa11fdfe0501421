import { isoTimeOrNull } from '#game/time';
import type { Ban } from '#protocol/common';
import { CodedError } from '../errors';
import type { AccountsDb, AccountTables } from './accounts-database';

export function showBan({ reason, until }: Pick<AccountTables['bans'], 'reason' | 'until'>): Ban {
  return { reason, until: isoTimeOrNull(until) };
}

export function isInForce({ until }: Ban, now: number): boolean {
  return until === null || Date.parse(until) > now;
}

export async function banOf(db: AccountsDb, playerId: string, now: number): Promise<Ban | null> {
  const row = await db.selectFrom('bans').selectAll().where('player_id', '=', playerId).executeTakeFirst();
  const ban = row && showBan(row);
  return ban && isInForce(ban, now) ? ban : null;
}

export function banned(ban: Ban): CodedError {
  const end = ban.until === null ? 'until further notice' : `until ${ban.until}`;
  const detail = `You are banned ${end}.${ban.reason === null ? '' : ` The reason: ${ban.reason}`}`;
  return new CodedError('forbidden', 'banned', detail, undefined, { ban });
}

export async function refuseIfBanned(db: AccountsDb, playerId: string, now: number): Promise<void> {
  const ban = await banOf(db, playerId, now);
  if (ban) throw banned(ban);
}
