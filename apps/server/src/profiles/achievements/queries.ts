import { sql, type RawBuilder } from 'kysely';
import type { Population } from '#game/game';
import { isoTime } from '#game/time';
import type { Achievement } from '#protocol/profiles';
import { isBot, populationOf } from '../../players/built-in';
import { query } from '../../projections/query';
import type { ProfileDb } from '../profile-db';
import { ACHIEVEMENT_IDS, ACHIEVEMENTS, featsNeeded, type AchievementId } from './definitions';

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

/** SQL for a fact about the achievement of a row of `feats`. */
function byAchievement<Value>(fact: (id: AchievementId) => Value): RawBuilder<Value> {
  const cases = ACHIEVEMENT_IDS.map((id) => sql`when ${sql.lit(id)} then ${sql.lit(fact(id))}`);
  return sql`case feats.achievement ${sql.join(cases, sql` `)} end`;
}

const needed = byAchievement(featsNeeded);
const gameOfFeat = byAchievement((id) => ACHIEVEMENTS[id].game);

/** Which of its kind a feat is for its player: 1 for the first. It stops counting past the highest goal. */
const ordinal = sql<number>`(select count(*) from (
  select 1 from feats as earlier
  where earlier.player_id = feats.player_id and earlier.achievement = feats.achievement
    and (earlier.done_at, earlier.match_id) <= (feats.done_at, feats.match_id)
  limit ${sql.lit(Math.max(...ACHIEVEMENT_IDS.map(featsNeeded)) + 1)}
) as counted)`;

/** What each player has earned at or after the time given for them. */
export const readNewAwards = query(
  __filename,
  'readNewAwards',
  async (db: ProfileDb, since: ReadonlyMap<string, number>) => {
    const earning = await db
      .selectFrom('feats')
      .select(['player_id', 'achievement', 'done_at', 'match_id'])
      .where('done_at', '>=', Math.min(...since.values()))
      .where(ordinal, '=', needed)
      .orderBy('done_at')
      .execute();
    return earning
      .filter((feat) => feat.done_at >= (since.get(feat.player_id) ?? Infinity))
      .map((feat) => ({ playerId: feat.player_id, achievement: show(feat.achievement as AchievementId, feat, 0) }));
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
