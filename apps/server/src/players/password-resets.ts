import { Injectable } from '@nestjs/common';
import { DAY } from '#game/time';
import type { Session } from '#protocol/players';
import { CodedError } from '../errors';
import { Clock } from '../runtime/clock';
import { randomText, sha256 } from '../runtime/secrets';
import { Accounts } from './accounts';
import { AccountsDatabase } from './accounts-database';
import { refuseIfBanned } from './bans';
import { hashPassword } from './passwords';
import type { PlayerRow } from './players';
import { Tokens } from './tokens';

const VALID_FOR_MS = DAY;

/** One-time tokens by which a player chooses a new password. */
@Injectable()
export class PasswordResets {
  constructor(
    private readonly database: AccountsDatabase,
    private readonly accounts: Accounts,
    private readonly tokens: Tokens,
    private readonly clock: Clock,
  ) {}

  async issue({ id, login }: PlayerRow): Promise<{ token: string; expiresAt: number }> {
    if (login === null) throw new CodedError('conflict', 'no-password', 'This player has no password to reset.');
    const token = randomText(32);
    const reset = { hash: sha256(token), expires_at: this.clock.now() + VALID_FOR_MS };
    await this.database.db
      .insertInto('password_resets')
      .values({ player_id: id, ...reset })
      .onConflict((conflict) => conflict.column('player_id').doUpdateSet(reset))
      .execute();
    return { token, expiresAt: reset.expires_at };
  }

  /** Whoever knew the old password is signed out. */
  async redeem(token: string, password: string): Promise<Session> {
    const password_hash = await hashPassword(password);
    const now = this.clock.now();
    const row = await this.database.db.transaction().execute(async (db) => {
      const valid = db.deleteFrom('password_resets').where('hash', '=', sha256(token)).where('expires_at', '>', now);
      const { player_id: id = '' } = (await valid.returning('player_id').executeTakeFirst()) ?? {};
      const update = db.updateTable('players').set({ password_hash }).where('id', '=', id);
      const updated = await update.returningAll().executeTakeFirst();
      if (!updated) {
        const detail = 'This link has been used, replaced or has expired. Ask support for a new one.';
        throw new CodedError('unauthenticated', 'invalid-reset', detail);
      }
      await refuseIfBanned(db, id, now);
      await db.deleteFrom('tokens').where('player_id', '=', id).execute();
      await db
        .deleteFrom('sign_in_attempts')
        .where('login_hash', '=', sha256(updated.login ?? ''))
        .execute();
      return updated;
    });
    await this.tokens.changed(row.id);
    return this.accounts.openSession(row);
  }
}
