import { Injectable } from '@nestjs/common';
import { CLOCK_SKEW_MS, SECOND } from '#game/time';
import { inParts } from '../database/database';
import { AccountsDatabase } from '../players/accounts-database';
import { isBot } from '../players/built-in';
import { Chores } from '../runtime/chores';
import { randomText } from '../runtime/secrets';
import { Watches } from './watches';

const SHARE_EVERY_MS = SECOND;
const RENEW_EVERY_MS = 10 * SECOND;
/** A replica that died stops renewing its rows, which lie in the future if its clock was fast. */
const STALE_AFTER_MS = 25 * SECOND;

function seatOf(matchId: string, playerId: string): string {
  return `${matchId} ${playerId}`;
}

/** Who is watching their own match. Replicas tell each other through a table; it is no part of the game. */
@Injectable()
export class Presence {
  private readonly replica = randomText(9);
  private shared = new Set<string>();
  private renewedAt = 0;

  constructor(
    private readonly watches: Watches,
    private readonly accounts: AccountsDatabase,
    chores: Chores,
  ) {
    if (accounts.dialect === 'postgres') chores.every(SHARE_EVERY_MS, 'share presence', () => this.share());
  }

  async connected(matchId: string, players: readonly string[]): Promise<string[]> {
    const here = this.watches.watchers(matchId);
    const seats = players.map((playerId) => seatOf(matchId, playerId));
    const elsewhere =
      this.accounts.dialect === 'postgres' && seats.length > 0
        ? await this.accounts.db
            .selectFrom('presence')
            .select('seat')
            .where('seat', 'in', seats)
            .where('replica', '!=', this.replica)
            .where((row) => row.between('seen_at', Date.now() - STALE_AFTER_MS, Date.now() + CLOCK_SKEW_MS))
            .execute()
        : [];
    return players.filter(
      (id) => isBot(id) || here.includes(id) || elsewhere.some(({ seat }) => seat === seatOf(matchId, id)),
    );
  }

  private async share(): Promise<void> {
    const { replica, watches } = this;
    const { db } = this.accounts;
    const now = Date.now();
    const seats = new Set(
      watches.watchedMatches().flatMap((id) => watches.watchers(id).map((player) => seatOf(id, player))),
    );
    const renewing = now - this.renewedAt >= RENEW_EVERY_MS || now < this.renewedAt;

    for (const part of inParts([...this.shared].filter((seat) => !seats.has(seat)))) {
      await db.deleteFrom('presence').where('replica', '=', replica).where('seat', 'in', part).execute();
    }
    for (const part of inParts([...seats].filter((seat) => renewing || !this.shared.has(seat)))) {
      await db
        .insertInto('presence')
        .values(part.map((seat) => ({ seat, replica, seen_at: now })))
        .onConflict((conflict) => conflict.columns(['seat', 'replica']).doUpdateSet({ seen_at: now }))
        .execute();
    }
    this.shared = seats;
    if (!renewing) return;
    await db
      .deleteFrom('presence')
      .where((row) => row.not(row.between('seen_at', now - STALE_AFTER_MS, now + STALE_AFTER_MS)))
      .execute();
    this.renewedAt = now;
  }
}
