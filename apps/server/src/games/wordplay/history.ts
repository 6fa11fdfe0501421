import { sql } from 'kysely';
import { clusteredMean } from '#analytics/rates';
import type { Measure } from '#protocol/figures';
import { within } from '../../analytics/filter';
import { gather, unpack } from '../../analytics/packed';
import { momentOf, type StoredMoment } from './moment';
import type { WordPlayContext } from './tables';
import { timelinesOf, type Timeline } from './timeline';

/** Every player's timeline from its beginning, since what came before the filter's period counts towards triggers. */
export async function readTimelines({ db, filter }: WordPlayContext): Promise<Map<string, Timeline>> {
  const counted = sql`case when ${within(filter, 'played_at')} then 'true' else 'false' end`;
  const rows = await db
    .selectFrom('wordplay_moments')
    .select(['player_id', gather(sql`'[[' || moment || '],' || ${counted} || ']'`).as('moments')])
    .where('population', '=', filter.population)
    .groupBy('player_id')
    .orderBy('player_id')
    .execute();
  const timelines = timelinesOf(
    rows.map(({ moments }) =>
      unpack<[StoredMoment, boolean]>(moments)
        .sort(([one], [other]) => one[0] - other[0])
        .map((read) => momentOf(...read)),
    ),
  );
  const named = rows.map(({ player_id }, index) => [player_id, timelines[index] as Timeline] as const);
  return new Map(named.filter(([, { activeDays }]) => activeDays > 0));
}

/** The days on which each player played, within the filter. */
export async function readActiveDays({ db, filter }: WordPlayContext): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom('wordplay_moments')
    .select(['player_id', sql<number>`count(distinct local_date)`.as('days')])
    .where(within(filter, 'played_at'))
    .groupBy('player_id')
    .orderBy('player_id')
    .execute();
  return new Map(rows.filter(({ days }) => days > 0).map(({ player_id, days }) => [player_id, days]));
}

/** Times per active player-day. */
export function perDay(players: readonly { readonly times: number; readonly days: number }[]): Measure {
  return clusteredMean(players.map(({ times, days }) => ({ sum: times, count: days })));
}

export async function countBoards({ db, filter }: WordPlayContext): Promise<number> {
  const { boards } = await db
    .selectFrom('matches')
    .select(sql<number>`count(*)`.as('boards'))
    .where('game', '=', 'wordplay')
    .where(within(filter))
    .executeTakeFirstOrThrow();
  return boards;
}
