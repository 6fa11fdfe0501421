import { Injectable } from '@nestjs/common';
import type { signInExternally } from '#protocol/accounts';
import type { InputOf, ResponseOf } from '#protocol/route';
import { exclusively } from '../database/database';
import { Clock } from '../runtime/clock';
import { sha256 } from '../runtime/secrets';
import { Accounts } from './accounts';
import { AccountsDatabase, type AccountsDb } from './accounts-database';
import type { Caller } from './caller';
import { IdentityProvider } from './identity-provider';
import { addPlayers } from './outside-ids';
import { newPlayerRow, type PlayerRow } from './players';

type Body = InputOf<typeof signInExternally>['body'];

/** Gives each subject of the studio's identity provider one account. */
@Injectable()
export class ExternalSignIn {
  constructor(
    private readonly database: AccountsDatabase,
    private readonly accounts: Accounts,
    private readonly provider: IdentityProvider,
    private readonly clock: Clock,
  ) {}

  async signIn(body: Body, bearer: Caller | null): Promise<ResponseOf<typeof signInExternally>> {
    const outsideId = await this.provider.subjectOf(body.token);
    const guestId = body.adopt ? bearer?.actor.id : undefined;
    const { row, adopted } = await exclusively(this.database, `kibitz outside id ${outsideId}`, async (db) => {
      const known = await accountOf(db, outsideId);
      if (known) return { row: known, adopted: false };
      const guest = guestId === undefined ? undefined : await adopt(db, outsideId, guestId);
      const row = guest ?? (await this.create(db, outsideId, body));
      await this.resumeBan(db, outsideId, row.id);
      return { row, adopted: guest !== undefined };
    });
    return { ...(await this.accounts.openSession(row)), adopted };
  }

  /** If attempts have been reported under the outside id, the account takes their player's id. */
  private async create(db: AccountsDb, outsideId: string, body: Body): Promise<PlayerRow> {
    const id = (await addPlayers(db, [outsideId])).get(outsideId) as string;
    const row = { ...newPlayerRow(body, this.clock.now()), id };
    await db.insertInto('players').values(row).execute();
    await db.insertInto('outside_accounts').values({ outside_id: outsideId, player_id: id }).execute();
    return row;
  }

  /** The new account bears the ban, so that support can find it and lift it. */
  private async resumeBan(db: AccountsDb, outsideId: string, playerId: string): Promise<void> {
    const now = this.clock.now();
    const erased = db.deleteFrom('erased_bans').where('hash', '=', sha256(outsideId));
    const ban = await erased.returning('until').executeTakeFirst();
    if (!ban || (ban.until ?? Infinity) <= now) return;
    await db
      .insertInto('bans')
      .values({ player_id: playerId, reason: null, until: ban.until, unsettled_since: now })
      .onConflict((conflict) => conflict.column('player_id').doUpdateSet({ until: ban.until }))
      .execute();
  }
}

function accountOf(db: AccountsDb, outsideId: string): Promise<PlayerRow | undefined> {
  return db
    .selectFrom('outside_accounts')
    .innerJoin('players', 'players.id', 'outside_accounts.player_id')
    .selectAll('players')
    .where('outside_id', '=', outsideId)
    .executeTakeFirst();
}

/** Undefined unless the player is a guest, who has no other way to sign in. */
async function adopt(db: AccountsDb, outsideId: string, id: string): Promise<PlayerRow | undefined> {
  const guest = await db.selectFrom('players').selectAll().where('id', '=', id).executeTakeFirst();
  if (!guest || guest.login !== null) return undefined;
  const link = (table: 'outside_accounts' | 'outside_ids'): Promise<unknown> =>
    db
      .insertInto(table)
      .values({ outside_id: outsideId, player_id: id })
      .onConflict((conflict) => conflict.doNothing())
      .returning('player_id')
      .executeTakeFirst();
  if (!(await link('outside_accounts'))) return undefined;
  // Attempts that were reported before keep their player, since the log cannot change.
  await link('outside_ids');
  return guest;
}
