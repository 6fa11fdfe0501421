import { inParts } from '../database/database';
import { sha256 } from '../runtime/secrets';
import type { AccountsDb } from './accounts-database';
import { newPlayerId } from './built-in';

// An outside id is a studio's own id of a player. The log knows that player by a random id, and only these tables
// connect the two.

/** The player of each of the outside ids that has one. */
export async function findPlayers(db: AccountsDb, outsideIds: readonly string[]): Promise<Map<string, string>> {
  const rows = await db.selectFrom('outside_ids').selectAll().where('outside_id', 'in', outsideIds).execute();
  return new Map(rows.map(({ outside_id, player_id }) => [outside_id, player_id]));
}

/** The outside id of each of the players who has one. */
export async function findOutsideIds(db: AccountsDb, players: readonly string[]): Promise<Map<string, string>> {
  const rows = await db.selectFrom('outside_ids').selectAll().where('player_id', 'in', players).execute();
  return new Map(rows.map(({ outside_id, player_id }) => [player_id, outside_id]));
}

/** Gives each a new player, unless another ingest just has. */
export async function addPlayers(db: AccountsDb, outsideIds: readonly string[]): Promise<Map<string, string>> {
  const rows = outsideIds.map((outside_id) => ({ outside_id, player_id: newPlayerId() }));
  await db
    .insertInto('outside_ids')
    .values(rows)
    .onConflict((conflict) => conflict.column('outside_id').doNothing())
    .execute();
  return findPlayers(db, outsideIds);
}

/** When each of the outside ids that has been erased last was. */
export async function findErasures(db: AccountsDb, outsideIds: readonly string[]): Promise<Map<string, number>> {
  const byHash = new Map(outsideIds.map((id) => [sha256(id), id]));
  const rows = await db
    .selectFrom('erased_outside_ids')
    .selectAll()
    .where('hash', 'in', [...byHash.keys()])
    .execute();
  return new Map(rows.map(({ hash, erased_at }) => [byHash.get(hash) ?? '', erased_at]));
}

/** A hash stays, tied to no player, so that an old export does not bring the id back. Gives how many were known. */
export function eraseOutsideIds(db: AccountsDb, outsideIds: readonly string[], now: number): Promise<number> {
  return db.transaction().execute(async (transaction) => {
    const ids = [...new Set(outsideIds)];
    const gone = await transaction.deleteFrom('outside_ids').where('outside_id', 'in', ids).returningAll().execute();
    for (const part of inParts(gone)) {
      await transaction
        .insertInto('erased_outside_ids')
        .values(part.map(({ outside_id }) => ({ hash: sha256(outside_id), erased_at: now })))
        .onConflict((conflict) => conflict.column('hash').doUpdateSet({ erased_at: now }))
        .execute();
      await transaction
        .insertInto('erasures')
        .values(part.map(({ player_id }) => ({ player_id })))
        .execute();
    }
    return gone.length;
  });
}
