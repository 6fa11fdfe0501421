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

/** The outside id by which the player signs in. */
export async function signInIdOf(db: AccountsDb, playerId: string): Promise<string | null> {
  const link = await db.selectFrom('outside_accounts').selectAll().where('player_id', '=', playerId).executeTakeFirst();
  return link?.outside_id ?? null;
}

/** As `signInIdOf`, and for a player without an account, the one under which they are reported. */
export async function outsideIdOf(db: AccountsDb, playerId: string): Promise<string | null> {
  return (await signInIdOf(db, playerId)) ?? (await findOutsideIds(db, [playerId])).get(playerId) ?? null;
}
