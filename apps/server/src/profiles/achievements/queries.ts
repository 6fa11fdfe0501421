import { sql } from 'kysely';
import type { Population } from '#engines/core/game';
import { isoTime } from '#engines/core/time';
import type { Achievement } from '#protocol/profiles';
import { isBot, populationOf } from '../../players/built-in';
import { query } from '../../projections/query';
import { ACHIEVEMENT_IDS, ACHIEVEMENTS, featsNeeded, type AchievementId } from './definitions';
import type { ProfileDb } from '../profile-db';

interface Feat {
  readonly done_at: number;
  readonly match_id: string;
}

function earliestFeats(db: ProfileDb, playerId: string, id: AchievementId): Promise<Feat[]> {
  return db
    .selectFrom('feats')
    .select(['done_at', 'match_id'])
    .where('player_id', '=', playerId)
    .where('achievement', '=', id)
    .orderBy('done_at')
    .orderBy('match_id')
    .limit(featsNeeded(id))
    .execute();
}

function show(id: AchievementId, earning: Feat | undefined, progress: number): Achievement {
  const { game, title, description, goal } = ACHIEVEMENTS[id];
  const earned = earning && { progress: goal, earnedAt: isoTime(earning.done_at), matchId: earning.match_id || null };
  return { id, game, title, description, goal, ...(earned ?? { progress, earnedAt: null, matchId: null }) };
}

export async function achievementsOf(db: ProfileDb, playerId: string): Promise<Achievement[]> {
  const misses = await db.selectFrom('nearest_misses').selectAll().where('player_id', '=', playerId).execute();
  const shown: Achievement[] = [];
  for (const id of ACHIEVEMENT_IDS) {
    const done = await earliestFeats(db, playerId, id);
    const best = misses.find(({ achievement }) => achievement === id)?.best;
    shown.push(show(id, done[featsNeeded(id) - 1], best ?? done.length));
  }
  return shown;
}

const needed = sql<number>`case achievement ${sql.join(
  ACHIEVEMENT_IDS.map((id) => sql`when ${sql.lit(id)} then ${sql.lit(featsNeeded(id))}`),
  sql` `,
)} end`;

const gameOfFeat = sql<string>`case achievement ${sql.join(
  ACHIEVEMENT_IDS.map((id) => sql`when ${sql.lit(id)} then ${sql.lit(ACHIEVEMENTS[id].game)}`),
  sql` `,
)} end`;

/** What each player has earned at or after the time given for them. */
export const readNewAwards = query(
  __filename,
  'readNewAwards',
  async (db: ProfileDb, since: ReadonlyMap<string, number>) => {
    const recent = await db
      .selectFrom('feats')
      .select(['player_id', 'achievement', 'done_at', 'match_id'])
      .where('done_at', '>=', Math.min(...since.values()))
      .orderBy('done_at')
      .execute();
    const awards: { playerId: string; achievement: Achievement }[] = [];
    for (const feat of recent) {
      const { player_id: playerId } = feat;
      if (feat.done_at < (since.get(playerId) ?? Infinity)) continue;
      const id = feat.achievement as AchievementId;
      const earning = (await earliestFeats(db, playerId, id))[featsNeeded(id) - 1];
      if (earning?.done_at === feat.done_at && earning.match_id === feat.match_id)
        awards.push({ playerId, achievement: show(id, earning, 0) });
    }
    return awards;
  },
);

export const countAwards = query(__filename, 'countAwards', async (db: ProfileDb, population: Population) => {
  const count = sql<number>`count(*)`.as('count');
  const earned = db
    .selectFrom('feats')
    .select(({ fn }) => ['achievement', fn.max('match_id').as('match_id')])
    .where('population', '=', population)
    .groupBy(['player_id', 'achievement'])
    .having(sql<boolean>`count(*) >= ${needed}`);
  const earners = await db
    .selectFrom(earned.as('earned'))
    .select(({ fn }) => ['achievement', count, fn.max('match_id').as('some_match')])
    .groupBy('achievement')
    .execute();
  // A person who has played only bots is among the audience of simulated matches, and can earn achievements there.
  // A streak can be earned with no match at all.
  const audiences = await db
    .selectFrom('audience')
    .select(['game', 'player_id'])
    .union(db.selectFrom('feats').select([gameOfFeat.as('game'), 'player_id']))
    .execute();
  const players = new Map<string, number>();
  for (const { game, player_id } of audiences) {
    if (populationOf(player_id) === population && !isBot(player_id)) players.set(game, (players.get(game) ?? 0) + 1);
  }
  return {
    earners: new Map(earners.map(({ achievement, count }) => [achievement, count])),
    earnedInMatches: new Set(earners.flatMap(({ achievement, some_match }) => (some_match ? achievement : []))),
    players,
  };
});
