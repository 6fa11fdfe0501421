import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely';
import { DAY, isoTime } from '#game/time';
import { within, type Filter } from '../filter';
import { gather, unpack } from '../packed';
import { dayOf } from '../played-at';
import type { SliceScope } from '../slice';
import type { RetentionTables } from './tables';

/** What a question and a slice have in common. */
export type DayScope = Omit<SliceScope<RetentionTables>, 'dialect'>;

/** Days since 1970, both ends included. */
export interface DayRange {
  readonly first?: number;
  readonly last?: number;
}

/** The UTC dates that a period touches. */
export function daysOf({ from, to }: Partial<Filter>): DayRange {
  return { first: from === undefined ? undefined : dayOf(from), last: to === undefined ? undefined : dayOf(to) };
}

export function dateOf(day: number): string {
  return isoTime(day * DAY).slice(0, 10);
}

type Days = SelectQueryBuilder<RetentionTables, 'player_days', object>;

/** All the play of a population, under whatever rules. */
export function daysPlayed({ db, game, filter }: DayScope): Days {
  return db
    .selectFrom('player_days')
    .where('game', '=', game.id)
    .where(within({ population: filter.population }));
}

/** A group for each player whose first play ever was in the range, and under the filter's rules version. */
export function playersWhoBegan(scope: DayScope, { first, last }: DayRange = {}): Days {
  const { rulesVersion } = scope.filter;
  const conditions: Expression<SqlBool>[] = [sql`1 = 1`];
  if (first !== undefined) conditions.push(sql`min(day) >= ${first}`);
  if (last !== undefined) conditions.push(sql`min(day) <= ${last}`);
  if (rulesVersion !== undefined) conditions.push(sql`min(day) = min(day) filter (where ${within({ rulesVersion })})`);
  return daysPlayed(scope)
    .groupBy('player_id')
    .having((group) => group.and(conditions));
}

/** For each of those players, the days on which they played, in no order. */
export async function readDays(scope: DayScope, began?: DayRange): Promise<number[][]> {
  const players = playersWhoBegan(scope, began).select(gather('day').as('days'));
  const { all } = await scope.db
    .selectFrom(players.as('players'))
    .select(gather(sql`'[' || days || ']'`).as('all'))
    .executeTakeFirstOrThrow();
  return unpack<number[]>(all);
}

/** The last day that is over, and for a reported game, that its reports reach. Later ones are unknown. */
export async function lastKnownDay(scope: DayScope): Promise<number> {
  const today = dayOf(scope.now);
  if (!scope.game.reported) return today - 1;
  // A reported time in the future is a wrong one, and says nothing of the days before it.
  const { latest } = await daysPlayed(scope)
    .select(({ fn }) => fn.max<number | null>('day').as('latest'))
    .where('day', '<=', today)
    .executeTakeFirstOrThrow();
  return Math.min(today - 1, latest ?? 0);
}
