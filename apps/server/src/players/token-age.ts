import { DAY } from '#game/time';
import type { AccountsDb, AccountTables } from './accounts-database';

// The clock may be wrong, so nothing here is beyond repair once it is right again: expiry alone deletes no token, and
// `used_at` never goes back. A `used_at` in the future may be the fault of the clock then or of the clock now.

export const TOKEN_IDLE_LIMIT_MS = 180 * DAY;
const EXPIRED_TOKENS_KEPT = 20;

type Stamps = Pick<AccountTables['tokens'], 'hash' | 'used_at' | 'ahead_since'>;

function isAhead({ used_at }: Stamps, now: number): boolean {
  return used_at > now + DAY;
}

function idleFor(token: Stamps, now: number): number {
  return now - (isAhead(token, now) ? (token.ahead_since ?? now) : token.used_at);
}

export function hasExpired(token: Stamps, now: number): boolean {
  return idleFor(token, now) > TOKEN_IDLE_LIMIT_MS;
}

/** At most one write a day for each token. */
export async function noteUse(db: AccountsDb, tokens: readonly Stamps[], now: number): Promise<void> {
  const stale = tokens.filter((token) => idleFor(token, now) > DAY);
  for (const ahead of [false, true]) {
    const hashes = stale.filter((token) => isAhead(token, now) === ahead).map(({ hash }) => hash);
    const stamp = ahead ? { ahead_since: now } : { used_at: now };
    if (hashes.length > 0) await db.updateTable('tokens').set(stamp).where('hash', 'in', hashes).execute();
  }
}

/** Starts the idle time of tokens that are dated in the future, and drops it for those that no longer are. */
export async function noteTokensAhead(db: AccountsDb, now: number): Promise<void> {
  const tokens = db.updateTable('tokens');
  await tokens
    .set({ ahead_since: now })
    .where('used_at', '>', now + DAY)
    .where('ahead_since', 'is', null)
    .execute();
  await tokens
    .set({ ahead_since: null })
    .where('used_at', '<=', now + DAY)
    .where('ahead_since', 'is not', null)
    .execute();
}

/** Bounds what a player's expired tokens take up, and keeps the latest. */
export async function pruneTokens(db: AccountsDb, playerId: string, now: number): Promise<void> {
  const expired = db
    .selectFrom('tokens')
    .select('hash')
    .where('player_id', '=', playerId)
    .where('used_at', '<', now - TOKEN_IDLE_LIMIT_MS);
  const latest = expired.orderBy('used_at', 'desc').limit(EXPIRED_TOKENS_KEPT);
  await db.deleteFrom('tokens').where('hash', 'in', expired).where('hash', 'not in', latest).execute();
}
