import { sql, type RawBuilder } from 'kysely';
import { z } from 'zod';
import type { Population } from '#game/game';
import { isoTime } from '#game/time';
import { population } from '#protocol/common';
import type { Achievement } from '#protocol/profiles';
import { slice, type SliceScope } from '../../analytics/slice';
import { isBot, populationOf } from '../../players/built-in';
import { query } from '../../projections/query';
import type { Tables } from '../../projections/table';
import type { ProfileDb } from '../profile-db';
import { allAchievements, declared, type Declared, type feats } from './feats';

interface Feat {
  readonly done_at: number;
  readonly match_id: string;
}

function earliestFeats(db: ProfileDb, playerId: string, { game, id, needed }: Declared): Promise<Feat[]> {
  return db
    .selectFrom('feats')
    .select(['done_at', 'match_id'])
    .where('player_id', '=', playerId)
    .where('game', '=', game)
    .where('achievement', '=', id)
    .orderBy('done_at')
    .orderBy('match_id')
    .limit(needed)
    .execute();
}

function show(
  { id, game, title, description, goal }: Declared,
  earning: Feat | undefined,
  progress: number,
): Achievement {
  const earned = earning && { progress: goal, earnedAt: isoTime(earning.done_at), matchId: earning.match_id || null };
  return { id, game, title, description, goal, ...(earned ?? { progress, earnedAt: null, matchId: null }) };
}

export async function achievementsOf(db: ProfileDb, playerId: string): Promise<Achievement[]> {
  const misses = await db.selectFrom('nearest_misses').selectAll().where('player_id', '=', playerId).execute();
  const shown: Achievement[] = [];
  for (const each of allAchievements()) {
    const done = await earliestFeats(db, playerId, each);
    const best = misses.find(({ game, achievement }) => game === each.game && achievement === each.id)?.best;
    shown.push(show(each, done[each.needed - 1], best ?? done.length));
  }
  return shown;
}

/** How many feats earn the achievement of a row of `feats`. */
function featsNeeded(): RawBuilder<number> {
  const cases = allAchievements().map(
    ({ game, id, needed }) => sql` when ${sql.lit(`${game} ${id}`)} then ${sql.lit(needed)}`,
  );
  return sql`case feats.game || ' ' || feats.achievement when '' then 0${sql.join(cases, sql``)} end`;
}

/** Which of its kind a feat is for its player: 1 for the first. It stops counting past the highest goal. */
function ordinal(): RawBuilder<number> {
  return sql`(select count(*) from (
    select 1 from feats as earlier
    where earlier.player_id = feats.player_id and earlier.game = feats.game and earlier.achievement = feats.achievement
      and (earlier.done_at, earlier.match_id) <= (feats.done_at, feats.match_id)
    limit ${sql.lit(Math.max(1, ...allAchievements().map((each) => each.needed)) + 1)}
  ) as counted)`;
}

interface Award {
  readonly playerId: string;
  readonly at: number;
  readonly achievement: Achievement;
}

async function awardsWhere(db: ProfileDb, condition: RawBuilder<boolean>): Promise<Award[]> {
  const earning = await db
    .selectFrom('feats')
    .select(['player_id', 'game', 'achievement', 'done_at', 'match_id'])
    .where(condition)
    .where(ordinal(), '=', featsNeeded())
    .orderBy('done_at')
    .execute();
  return earning.map((feat) => {
    const achievement = show(declared(feat.game, feat.achievement), feat, 0);
    return { playerId: feat.player_id, at: feat.done_at, achievement };
  });
}

/** What each player has earned at or after the time given for them. */
export const readNewAwards = query(async (db: ProfileDb, since: ReadonlyMap<string, number>) => {
  const awards = await awardsWhere(db, sql`done_at >= ${Math.min(...since.values())}`);
  return awards.filter(({ playerId, at }) => at >= (since.get(playerId) ?? Infinity));
});

/** What people have earned at exactly these times. */
export const readAwardsAt = query((db: ProfileDb, times: readonly number[]) =>
  awardsWhere(db, sql`population = 'human' and done_at in (${sql.join(times)})`),
);

export const countAwards = query(async (db: ProfileDb, population: Population) => {
  const count = sql<number>`count(*)`.as('count');
  const earned = db
    .selectFrom('feats')
    .select(({ fn }) => ['game', 'achievement', fn.max('match_id').as('match_id')])
    .where('population', '=', population)
    .groupBy(['player_id', 'game', 'achievement'])
    .having(sql<boolean>`count(*) >= ${featsNeeded()}`);
  const earners = await db
    .selectFrom(earned.as('earned'))
    .select(({ fn }) => ['game', 'achievement', count, fn.max('match_id').as('some_match')])
    .groupBy(['game', 'achievement'])
    .execute();
  // A person who has played only bots is among the audience of simulated matches, and can earn achievements there.
  // A streak can be earned with no match at all.
  const audiences = await db
    .selectFrom('audience')
    .select(['game', 'player_id'])
    .union(db.selectFrom('feats').select(['game', 'player_id']))
    .execute();
  const players = new Map<string, number>();
  for (const { game, player_id } of audiences) {
    if (populationOf(player_id) === population && !isBot(player_id)) players.set(game, (players.get(game) ?? 0) + 1);
  }
  return { earners, players };
});

/**
 * The match in which each player earned an achievement. It names the players' population itself, since a person can
 * earn one against a bot, in a match that counts as simulated.
 */
export const achievementSlice = slice(
  'achievement',
  z.object({ id: z.string(), players: population }),
  ({ db, game }: SliceScope<Tables<typeof feats>>, { id, players }) => {
    const place = sql<number>`row_number() over (partition by player_id order by done_at, match_id)`;
    const done = db
      .selectFrom('feats')
      .select(['match_id', place.as('place')])
      .where('game', '=', game.id)
      .where('achievement', '=', id)
      .where('population', '=', players);
    return db.selectFrom(done.as('done')).select('match_id').where('place', '=', declared(game.id, id).needed);
  },
);
