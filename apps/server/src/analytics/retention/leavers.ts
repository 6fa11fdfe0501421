import { sql, type AliasedExpression, type Expression, type SqlBool } from 'kysely';
import { z } from 'zod';
import { IDLE_DAYS, type Leavers } from '#analytics/leaving';
import { DAY } from '#game/time';
import { countWhere } from '../aggregates';
import type { AttemptTables } from '../difficulty/attempts';
import { within } from '../filter';
import { slice, type SliceScope } from '../slice';
import { lastKnownDay } from './days';
import type { RetentionTables } from './tables';

export type LeaverScope = Omit<SliceScope<AttemptTables & RetentionTables>, 'dialect'>;

export interface LeaverTally extends Leavers {
  readonly pending: number;
}

/** A player who was last seen before this time has been idle long enough. */
export async function idleSince(scope: LeaverScope): Promise<number> {
  return ((await lastKnownDay(scope)) + 1 - IDLE_DAYS) * DAY;
}

/** Whether the first attempt `f` is one that the filter asks about, in whatever arm of an experiment. */
function isAsked({ filter: { rulesVersion, from, to } }: LeaverScope): Expression<SqlBool> {
  return within({ rulesVersion, from, to }, 'f.started_at');
}

/** Of those who came later, only the ones who stayed are known yet, and counting them would flatter the level. */
function isJudged(scope: LeaverScope, since: number): Expression<SqlBool> {
  return sql`(f.started_at < ${since} and ${isAsked(scope)})`;
}

function isPending(scope: LeaverScope, since: number): Expression<SqlBool> {
  return sql`(f.started_at >= ${since} and ${isAsked(scope)})`;
}

function ofPopulation({ game, filter }: LeaverScope): Expression<SqlBool> {
  return sql`(f.game = ${game.id} and ${within({ population: filter.population }, 'f.started_at')})`;
}

interface Standing {
  level: string;
  /** Null unless the player is judged. */
  first_match: string | null;
  pending: number;
  solves: number;
  /** Null unless they left here. */
  last_match: string | null;
}

/** A row for each player of these levels, whichever of their boards they played. */
function standingsAt(scope: LeaverScope, levels: readonly string[], since: number): AliasedExpression<Standing, 's'> {
  return sql<Standing>`(
    select f.level, min(f.match_id) filter (where ${isJudged(scope, since)}) as first_match,
      ${countWhere(isPending(scope, since))} as pending, sum(f.solves) as solves, min(p.match_id) as last_match
    from first_attempts as f left join last_plays as p
      on (p.game, p.population, p.player_id, p.level) = (f.game, f.population, f.player_id, f.level)
      and p.seen_at < ${since}
    where ${ofPopulation(scope)} and f.level in (${sql.join(levels)})
    group by f.level, f.player_id
  )`.as('s');
}

const GROUPS = {
  players: sql<SqlBool>`first_match is not null`,
  left: sql<SqlBool>`first_match is not null and last_match is not null`,
  uncleared: sql<SqlBool>`first_match is not null and last_match is not null and solves = 0`,
  cleared: sql<SqlBool>`first_match is not null and last_match is not null and solves > 0`,
};

/** Those who reached a level, by their first attempt, or those who left there, by their last. */
export const leaversSlice = slice(
  'leavers',
  z.object({
    level: z.string(),
    since: z.coerce.number().int(),
    group: z.enum(['players', 'left', 'uncleared', 'cleared']),
  }),
  (scope: LeaverScope, { level, since, group }) =>
    scope.db
      .selectFrom(standingsAt(scope, [level], since))
      .select(group === 'players' ? 'first_match' : 'last_match')
      .where(GROUPS[group]),
  { ofPlayers: true },
);

/** By level. Grouping by player is slow, so it is kept for the levels that have had several boards. */
export async function tallyLeavers(scope: LeaverScope, since: number): Promise<Map<string, LeaverTally>> {
  const boards = await scope.db
    .selectFrom('first_attempts as f')
    .select([
      'level',
      countWhere(isJudged(scope, since)).as('players'),
      countWhere(isPending(scope, since)).as('pending'),
    ])
    .where(ofPopulation(scope))
    .groupBy(['level', 'board'])
    .execute();
  const left = await leaversByLevel(scope, since);
  const tallies = new Map<string, LeaverTally>();
  const replaced = new Set<string>();
  for (const { level, ...reached } of boards) {
    if (tallies.has(level)) replaced.add(level);
    tallies.set(level, { ...reached, leftUncleared: 0, leftCleared: 0, ...left.get(level) });
  }
  if (replaced.size === 0) return tallies;
  const recounted = await scope.db
    .selectFrom(standingsAt(scope, [...replaced], since))
    .select([
      'level',
      countWhere(GROUPS.players).as('players'),
      countWhere(sql`first_match is null and pending > 0`).as('pending'),
      countWhere(GROUPS.uncleared).as('leftUncleared'),
      countWhere(GROUPS.cleared).as('leftCleared'),
    ])
    .groupBy('level')
    .execute();
  for (const { level, ...tally } of recounted) tallies.set(level, tally);
  return tallies;
}

/** Judges each by the board that they played last. The cross join has SQLite start from the players. */
async function leaversByLevel(scope: LeaverScope, since: number): Promise<Map<string, Omit<Leavers, 'players'>>> {
  const rows = await scope.db
    .selectFrom('last_plays as p')
    .crossJoin('first_attempts as f')
    .select([
      'p.level',
      countWhere(sql`f.solves = 0`).as('leftUncleared'),
      countWhere(sql`f.solves > 0`).as('leftCleared'),
    ])
    .where('p.game', '=', scope.game.id)
    .where(within({ population: scope.filter.population }, 'p.seen_at'))
    .where('p.seen_at', '<', since)
    .where(
      sql<SqlBool>`(f.game, f.population, f.level, f.board, f.player_id) = (p.game, p.population, p.level, p.board, p.player_id)`,
    )
    .where(isJudged(scope, since))
    .groupBy('p.level')
    .execute();
  return new Map(rows.map(({ level, ...left }) => [level, left]));
}
