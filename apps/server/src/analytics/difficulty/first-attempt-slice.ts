import { sql, type AliasedExpression, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely';
import { z } from 'zod';
import { IDLE_ATTEMPT_MS } from '#game/time';
import { within } from '../filter';
import { slice, type SliceScope } from '../slice';
import { counted, type AttemptTables } from './attempts';

const GROUPS = [
  'counted',
  'pending',
  'clean',
  'unclean',
  'helped',
  'solved',
  'unsolved',
  'cleared',
  'left',
  'without-moves',
  'without-seconds',
] as const;
export type Group = (typeof GROUPS)[number];

/** The one definition of each group of first attempts, so that a number and the matches behind it agree. */
export function inGroup(group: Group, now: number): Expression<SqlBool> {
  const conditions: Record<Group, Expression<SqlBool>> = {
    counted: counted(now),
    pending: sql`not ${counted(now)}`,
    clean: sql`clean = 1`,
    unclean: sql`(clean = 0 and ${counted(now)})`,
    helped: sql`(solved = 1 and clean = 0)`,
    solved: sql`solved = 1`,
    unsolved: sql`(solved = 0 and ${counted(now)})`,
    'without-moves': sql`(solved = 1 and moves is null)`,
    'without-seconds': sql`(solved = 1 and seconds is null)`,
    cleared: sql`solves > 0`,
    left: sql`(solves = 0 and (playing_at is null or playing_at <= ${now - IDLE_ATTEMPT_MS}))`,
  };
  return conditions[group];
}

type Attempts = SelectQueryBuilder<AttemptTables, 'first_attempts', object>;

/** A row for each player and level, whichever of its boards they played: one who cleared any has cleared the level. */
export function acrossBoards(attempts: Attempts): AliasedExpression<{ level: string; match_id: string }, 'standings'> {
  return attempts
    .select([
      'level',
      sql<string>`coalesce(min(match_id) filter (where solves > 0), min(match_id))`.as('match_id'),
      sql`sum(solves)`.as('solves'),
      sql`max(playing_at)`.as('playing_at'),
    ])
    .groupBy(['level', 'player_id'])
    .as('standings');
}

/** Without bounds it also holds for a value that was not reported. */
function between(column: string, min?: number, max?: number): Expression<SqlBool> {
  if (min === undefined && max === undefined) return sql`1 = 1`;
  return sql`${sql.ref(column)} between ${min ?? 0} and ${max ?? Number.MAX_SAFE_INTEGER}`;
}

const bound = z.coerce.number().int().optional();

const params = z.object({
  level: z.string(),
  board: z.string(),
  group: z.enum(GROUPS),
  minMoves: bound,
  maxMoves: bound,
  minSeconds: bound,
  maxSeconds: bound,
});

/** The first attempts at a board that are in a group, and within any bounds given. */
export const firstAttemptSlice = slice(
  'first',
  params,
  ({ db, game, filter, now }: SliceScope<AttemptTables>, asked) => {
    const { level, board, group, minMoves, maxMoves, minSeconds, maxSeconds } = asked;
    const attempts = db
      .selectFrom('first_attempts')
      .where('game', '=', game.id)
      .where('level', '=', level)
      .where(within(filter));
    if (group === 'cleared' || group === 'left') {
      return db.selectFrom(acrossBoards(attempts)).select('match_id').where(inGroup(group, now));
    }
    return attempts
      .select('match_id')
      .where('board', '=', board)
      .where(inGroup(group, now))
      .where(between('moves', minMoves, maxMoves))
      .where(between('seconds', minSeconds, maxSeconds));
  },
);
