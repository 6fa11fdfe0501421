import { Injectable } from '@nestjs/common';
import { SECOND } from '#game/time';
import type { Ban } from '#protocol/common';
import { CodedError } from '../errors';
import { AccountsDatabase } from '../players/accounts-database';
import { showBan } from '../players/bans';
import { noSuchPlayer } from '../players/players';
import { Tokens } from '../players/tokens';
import { Departure } from '../profiles/departure';
import { Chores } from '../runtime/chores';
import { Clock } from '../runtime/clock';

/** By then the player's sockets on every replica know of the ban. */
const KNOWN_EVERYWHERE_MS = 5 * SECOND;

/** Bans players, and sees that nobody is left waiting for them. */
@Injectable()
export class Bans {
  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly tokens: Tokens,
    private readonly departure: Departure,
    private readonly clock: Clock,
    chores: Chores,
  ) {
    chores.every(KNOWN_EVERYWHERE_MS, "end banned players' matches", () => this.settleAgain());
  }

  /** It replaces any ban that the player has. */
  async impose(id: string, reason: string, until: number | null): Promise<Ban> {
    const now = this.clock.now();
    if (until !== null && until <= now) throw new CodedError('invalid', 'invalid-ban', 'until: this time has passed.');
    const ban = { reason, until, unsettled_since: now };
    await this.accounts.db.transaction().execute(async (db) => {
      // Writing the row keeps an erasure from passing, which would leave the reason behind.
      const held = db.updateTable('players').set({ id }).where('id', '=', id).returning('id');
      if (!(await held.executeTakeFirst())) throw noSuchPlayer();
      await db
        .insertInto('bans')
        .values({ player_id: id, ...ban })
        .onConflict((conflict) => conflict.column('player_id').doUpdateSet(ban))
        .execute();
      await db.deleteFrom('quick_tickets').where('player_id', '=', id).execute();
    });
    await this.tokens.changed(id);
    await this.departure.settle(id);
    return showBan(ban);
  }

  async lift(id: string): Promise<void> {
    await this.accounts.db.deleteFrom('bans').where('player_id', '=', id).execute();
    await this.tokens.changed(id);
  }

  /** The first time may have been cut short by a crash, or have missed a match begun on another replica. */
  private async settleAgain(): Promise<void> {
    const { db } = this.accounts;
    const now = this.clock.now();
    const due = await db
      .selectFrom('bans')
      .selectAll()
      .where('unsettled_since', '<=', now - KNOWN_EVERYWHERE_MS)
      .execute();
    for (const { player_id, until, unsettled_since } of due) {
      if ((until ?? Infinity) > now && !(await this.departure.settle(player_id))) return;
      await db
        .updateTable('bans')
        .set({ unsettled_since: null })
        .where('player_id', '=', player_id)
        .where('unsettled_since', '=', unsettled_since)
        .execute();
    }
  }
}
