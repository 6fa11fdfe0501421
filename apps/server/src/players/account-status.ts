import type { SupportFile } from '#protocol/support';
import type { AccountsDb } from './accounts-database';
import { banOf } from './bans';
import { findPlayers, outsideIdOf } from './outside-ids';

type Status = Pick<SupportFile, 'ban' | 'hidden' | 'reportedAs'> & { outsideId: string | null };

/** What is held about an account beside its own row. */
export async function accountStatus(db: AccountsDb, id: string, now: number): Promise<Status> {
  const outsideId = await outsideIdOf(db, id);
  const reportedAs = outsideId === null ? null : ((await findPlayers(db, [outsideId])).get(outsideId) ?? null);
  const hidden = await db.selectFrom('hidden_players').selectAll().where('player_id', '=', id).executeTakeFirst();
  return { outsideId, reportedAs, ban: await banOf(db, id, now), hidden: hidden !== undefined };
}
