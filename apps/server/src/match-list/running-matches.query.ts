import type { Kysely } from 'kysely';
import type { matches, matchPlayers } from '../projections/matches/tables';
import { query } from '../projections/query';
import type { Tables } from '../projections/table';
import { LIMITS } from '../settings/limits';

type Db = Kysely<Tables<typeof matches | typeof matchPlayers>>;

/** Whose turn it is stays out of the read models, where it would cost a write for every move. */
export const readRunningMatches = query(async (db: Db, { playerId, games }: { playerId: string; games: string[] }) => {
  if (games.length === 0) return [];
  const rows = await db
    .selectFrom('match_players')
    .innerJoin('matches', 'matches.id', 'match_id')
    .select('id')
    .where('player_id', '=', playerId)
    .where('seated', '=', 1)
    .where('status', '=', 'playing')
    .where('game', 'in', games)
    .orderBy('match_players.started_at', 'desc')
    .limit(LIMITS.turnsListed)
    .execute();
  return rows.map(({ id }) => id);
});
