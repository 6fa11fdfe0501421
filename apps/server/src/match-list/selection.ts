import { sql, type Expression, type RawBuilder } from 'kysely';
import { seededRandom } from '#game/random';
import { within } from '../analytics/filter';
import { atLevels, ofKinds, visible, type ListDb, type Ranked, type Scope } from './scope';

/** A prime above every `lot`, so that each seed permutes them. */
const LOTS = 2 ** 31 - 1;

interface Selection {
  /** A query of match ids. */
  readonly slice?: Expression<unknown>;
  readonly sample?: number;
}

/** The first `count` after the cursor of a slice or a random sample. No index holds either, so it reads them all. */
export function selected(
  db: ListDb,
  scope: Scope,
  { slice, sample }: Selection,
  cursor: Ranked | null,
  count: number,
): Promise<Ranked[]> {
  const rank = sample === undefined ? sql<number>`started_at` : drawnRank(sample);
  const conditions = [atLevels(scope.levels), within(scope.period), visible(scope, 'id')];
  if (scope.owner !== null) conditions.push(ofKinds(scope.kinds));
  if (scope.player !== undefined)
    conditions.push(sql`id in (select match_id from match_players where player_id = ${scope.player} and seated = 1)`);
  if (slice) conditions.push(sql`id in ${slice}`);
  if (cursor) conditions.push(sql`(${rank}, id) < (${cursor.rank}, ${cursor.id})`);
  return db
    .selectFrom('matches')
    .select(['id', rank.as('rank')])
    .where((row) => row.and(conditions))
    .orderBy('rank', 'desc')
    .orderBy('id', 'desc')
    .limit(count)
    .execute();
}

/** An order that looks random, and is the same for one seed on every page and database. */
export function drawnRank(seed: number): RawBuilder<number> {
  const random = seededRandom(seed | 0);
  const [factor, offset] = [1 + random.below(LOTS - 1), random.below(LOTS)];
  return sql<number>`((lot * ${sql.lit(factor)} + ${sql.lit(offset)}) % ${sql.lit(LOTS)})`;
}
