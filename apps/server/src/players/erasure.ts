import { inParts } from '../database/database';
import { sha256 } from '../runtime/secrets';
import type { AccountsDb } from './accounts-database';

// Everything that the accounts hold about a person is taken out here, inside the caller's transaction.

const BY_PLAYER = ['tokens', 'quick_tickets', 'hidden_players', 'password_resets'] as const;

/** False if there was no such account. */
export async function eraseAccount(db: AccountsDb, id: string): Promise<boolean> {
  const gone = await db.deleteFrom('players').where('id', '=', id).returning('login').executeTakeFirst();
  if (!gone) return false;
  if (gone.login) await db.deleteFrom('sign_in_attempts').where('login_hash', '=', sha256(gone.login)).execute();
  for (const table of BY_PLAYER) await db.deleteFrom(table).where('player_id', '=', id).execute();
  await db.updateTable('audit').set({ details: null }).where('target', '=', id).execute();

  const ban = await db.deleteFrom('bans').where('player_id', '=', id).returning('until').executeTakeFirst();
  const link = await db.deleteFrom('outside_accounts').where('player_id', '=', id).returningAll().executeTakeFirst();
  if (ban && link)
    await db
      .insertInto('erased_bans')
      .values({ hash: sha256(link.outside_id), ...ban })
      .execute();
  await db.insertInto('erasures').values({ player_id: id }).execute();
  return true;
}

/** A hash stays, tied to no player, so that an old export does not bring the id back. Gives how many were known. */
export async function eraseOutsideIds(db: AccountsDb, outsideIds: readonly string[], now: number): Promise<number> {
  if (outsideIds.length === 0) return 0;
  const gone = await db.deleteFrom('outside_ids').where('outside_id', 'in', outsideIds).returningAll().execute();
  for (const part of inParts(gone)) {
    await db
      .insertInto('erased_outside_ids')
      .values(part.map(({ outside_id }) => ({ hash: sha256(outside_id), erased_at: now })))
      .onConflict((conflict) => conflict.column('hash').doUpdateSet({ erased_at: now }))
      .execute();
    await db
      .insertInto('erasures')
      .values(part.map(({ player_id }) => ({ player_id })))
      .execute();
  }
  return gone.length;
}
