import { sql } from 'kysely';
import { clusteredMean } from '#analytics/rates';
import type { Measure } from '#protocol/figures';
import { within } from '../../analytics/filter';
import type { Moment } from './moment';
import type { Schema, WordPlayContext } from './tables';
import { timelinesOf, type Timeline } from './timeline';

type MomentRow = Omit<Schema['wordplay_moments'], 'population' | 'revision' | 'rules_version'> & { counted: number };

export function momentOf(row: MomentRow): Moment {
  return {
    at: row.solved_at ?? row.played_at,
    date: row.local_date,
    flags: row.flags,
    matchId: row.match_id,
    counted: row.counted === 1,
    carried: row.carried === null ? null : (JSON.parse(row.carried) as Moment['carried']),
  };
}

/** Every player's timeline from its beginning, since what came before the filter's period counts towards triggers. */
export async function readTimelines({ db, filter }: WordPlayContext): Promise<Map<string, Timeline>> {
  const rows = await db
    .selectFrom('wordplay_moments')
    .select(['player_id', 'played_at', 'solved_at', 'local_date', 'match_id', 'flags', 'carried'])
    .select(sql<number>`case when ${within(filter, 'played_at')} then 1 else 0 end`.as('counted'))
    .where('population', '=', filter.population)
    .orderBy('player_id')
    .orderBy('revision')
    .execute();
  const byPlayer = new Map<string, Moment[]>();
  for (const row of rows) {
    let moments = byPlayer.get(row.player_id);
    if (!moments) byPlayer.set(row.player_id, (moments = []));
    moments.push(momentOf(row));
  }
  const timelines = timelinesOf([...byPlayer.values()]);
  const named = [...byPlayer.keys()].map((id, index) => [id, timelines[index] as Timeline] as const);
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
