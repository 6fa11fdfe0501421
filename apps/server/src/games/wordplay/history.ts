import { sql } from 'kysely';
import { clusteredMean } from '#analytics/rates';
import type { Measure } from '#protocol/figures';
import { within } from '../../analytics/filter';
import { gather, unpack } from '../../analytics/packed';
import { stopIfAbandoned } from '../../workers/task';
import { momentOf, type ReadMoment } from './moment';
import type { WordPlayContext } from './tables';
import { timelinesOf, type Timeline } from './timeline';

/**
 * Every player's timeline from its beginning, since what came before the filter's period counts towards triggers.
 * Its moments name their matches only with `boards`.
 */
export async function readTimelines(
  { db, filter }: WordPlayContext,
  { boards = false } = {},
): Promise<Map<string, Timeline>> {
  const { population, ...narrowing } = filter;
  const counted = sql`case when ${within(narrowing, 'played_at')} then ',true' else ',false' end`;
  // A match id holds nothing that JSON would escape.
  const end = boards ? sql`coalesce(',"' || match_id || '"]', ']')` : sql`']'`;
  const rows = await db
    .selectFrom('wordplay_moments')
    .select(['player_id', gather(sql`'[' || moment || ${counted} || ${end}`).as('moments')])
    .where('population', '=', population)
    .groupBy('player_id')
    .orderBy('player_id')
    .execute();
  const timelines = timelinesOf(
    rows.map(({ moments }) => {
      stopIfAbandoned();
      return unpack<ReadMoment>(moments)
        .sort((one, other) => one[0] - other[0])
        .map(momentOf);
    }),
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

export async function countBoards({ db, filter: { from, to, ...whose } }: WordPlayContext): Promise<number> {
  const kinds = db.selectFrom('match_kinds').select('kind').where('game', '=', 'wordplay').where(within(whose));
  const { boards } = await db
    .selectFrom('matches')
    .select(sql<number>`count(*)`.as('boards'))
    .where('kind', 'in', kinds)
    .where(within({ from, to }))
    .executeTakeFirstOrThrow();
  return boards;
}
