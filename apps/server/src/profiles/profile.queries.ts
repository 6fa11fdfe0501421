import type { Kysely } from 'kysely';
import type { Game } from '#game/game';
import { gameOfMatch } from '#game/match-id';
import { isoTime, isoTimeOrNull } from '#game/time';
import type { GameProfile } from '#protocol/leaderboards';
import type { ReportedTables } from '../analytics/reported/tables';
import { populationOf } from '../players/built-in';
import { query } from '../projections/query';
import { gameNamed, hostedGames } from '../runtime/games';
import { achievementsOf } from './achievements/queries';
import { recordOf } from './leaderboards/record';
import { placeOf, ratingsOf, type Place } from './leaderboards/standings';
import type { ProfileDb } from './profile-db';
import { totalsOf } from './totals';

async function profileIn(
  db: ProfileDb,
  game: Game,
  playerId: string,
): Promise<Omit<GameProfile, 'standing'> & { place: Place | null }> {
  const population = populationOf(playerId);
  const record = await recordOf(db, game.id, playerId);
  const graph = record.length > 0 ? (await ratingsOf(db, game.id, population)).graphs.get(playerId) : [];
  const ratings = (graph ?? []).map(({ at, matchId, rating, deviation }) => ({
    at: isoTime(at),
    matchId,
    rating: Math.round(rating),
    deviation: Math.round(deviation),
  }));
  // Ranking a whole table is wasted on someone who is not in it.
  const unrated = game.leaderboard?.by === 'rating' && ratings.length === 0;
  const place = unrated ? null : await placeOf(db, game.id, population, playerId);
  return { place, record, ratings, totals: await totalsOf(db, game, playerId) };
}

async function privateMatchesOf(db: ProfileDb, playerId: string): Promise<Set<string>> {
  const rows = await db
    .selectFrom('match_players')
    .innerJoin('matches', 'matches.id', 'match_id')
    .select('id')
    .where('player_id', '=', playerId)
    .where('private', '=', 1)
    .execute();
  return new Set(rows.map(({ id }) => id));
}

export const readProfile = query(
  async (db: ProfileDb, playerId: string) => {
    const games = [];
    for (const game of hostedGames().filter(({ reported }) => !reported)) {
      games.push({ game: game.id, ...(await profileIn(db, game, playerId)) });
    }
    return {
      games,
      achievements: await achievementsOf(db, playerId),
      privateMatches: await privateMatchesOf(db, playerId),
    };
  },
  { accounts: true },
);

export const readMatchIds = query(async (db: ProfileDb, playerId: string) => {
  const rows = await db.selectFrom('match_players').select('match_id').where('player_id', '=', playerId).execute();
  return rows.map(({ match_id }) => match_id);
});

/** No index holds attempts by player, so it reads them all. */
export const readReported = query(async (db: Kysely<ReportedTables>, playerId: string) => {
  if (!hostedGames().some(({ reported }) => reported)) return [];
  const rows = await db
    .selectFrom('reported_attempts')
    .selectAll()
    .where('player_id', '=', playerId)
    .orderBy('id')
    .execute();
  return rows.map(({ id, level, won, time, moves, seconds }) => {
    return { game: gameOfMatch(id), level, won: won === 1, time: isoTimeOrNull(time), moves, seconds };
  });
});

/** The matches in which someone may be waiting for the player. */
export const readUnsettled = query(async (db: ProfileDb, playerId: string) => {
  const seated = hostedGames().flatMap(({ id, seating }) => (seating ? id : []));
  if (seated.length === 0) return [];
  const rows = await db
    .selectFrom('match_players')
    .innerJoin('matches', 'matches.id', 'match_id')
    .innerJoin('match_states', 'match_states.id', 'match_id')
    .select(['match_id', 'game', 'state'])
    .where('player_id', '=', playerId)
    .where('seated', '=', 1)
    .where('game', 'in', seated)
    .execute();
  return rows
    .filter(({ game, state }) => gameNamed(game).seating?.leave(JSON.parse(state) as object, playerId))
    .map(({ match_id }) => match_id);
});
