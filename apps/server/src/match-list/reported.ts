import { sql, type Expression, type Kysely, type SqlBool } from 'kysely';
import { REPORTED_RULES_VERSION, type ReportedMatch } from '#game/reported';
import type { MatchState } from '#game/stream';
import { within } from '../analytics/filter';
import { idRange, type ReportedTables } from '../analytics/reported/tables';
import { periodOf } from '../runtime/period';
import type { ListQuery, Ranked } from './scope';
import { drawnRank } from './selection';

/** What every reported attempt is. */
const ALWAYS = { status: 'finished', mode: 'reported', population: 'human', rulesVersion: REPORTED_RULES_VERSION };
const OUTCOMES = ['failed', 'solved'];

/** The first `count` after the cursor of a reported game's attempts. No index holds them by time, so it reads them all. */
export async function reportedAttempts(
  db: Kysely<ReportedTables>,
  asked: ListQuery & { game: string },
  slice: Expression<unknown> | undefined,
  cursor: Ranked | null,
  count: number,
): Promise<(Ranked & MatchState)[]> {
  const { game, level, player, outcome, sample } = asked;
  const given: Record<string, unknown> = asked;
  if (Object.entries(ALWAYS).some(([filter, value]) => (given[filter] ?? value) !== value)) return [];
  const rank = sample === undefined ? sql<number>`coalesce(time, at)` : drawnRank(sample);
  const [first, end] = idRange(game);
  const conditions: Expression<SqlBool>[] = [
    slice ? sql`id in ${slice}` : sql`id > ${first} and id < ${end}`,
    within(periodOf(asked), 'time'),
  ];
  if (level !== undefined) conditions.push(sql`level = ${level}`);
  if (player !== undefined) conditions.push(sql`player_id = ${player}`);
  if (outcome !== undefined) conditions.push(sql`won = ${OUTCOMES.indexOf(outcome)}`);
  if (cursor) conditions.push(sql`(${rank}, id) < (${cursor.rank}, ${cursor.id})`);
  const rows = await db
    .selectFrom('reported_attempts')
    .select(['id', 'player_id', 'level', 'won', 'time', 'moves', 'seconds', 'at', rank.as('place')])
    .where((row) => row.and(conditions))
    .orderBy('place', 'desc')
    .orderBy('id', 'desc')
    .limit(count)
    .execute();
  return rows.map(({ id, place, at, player_id, won, ...facts }) => {
    const state: ReportedMatch = { player: player_id, won: won === 1, ...facts };
    const playedAt = facts.time ?? at;
    return { id, rank: place, seq: 0, startedAt: playedAt, updatedAt: playedAt, state };
  });
}
