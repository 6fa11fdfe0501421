import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';
import { within } from '../analytics/filter';
import { type Period } from '../runtime/period';
import { atLevels, ofKinds, visible, type ListDb, type Ranked, type Scope } from './scope';

// A page is merged from runs that an index holds in order: one for each kind of match, and one for a player's own.
// Each is entered at the cursor and read for at most a page, so the cost does not grow with history.

type Run = RawBuilder<Ranked>;

/** The newest `count` matches in the scope that come after the cursor. */
export async function newest(db: ListDb, scope: Scope, cursor: Ranked | null, count: number): Promise<Ranked[]> {
  const { player, owner, levels, period } = scope;
  const runOf = (table: string, id: string, conditions: Expression<SqlBool>[]): Run =>
    sql`select started_at as rank, ${sql.ref(id)} as id from ${sql.table(table)}
      where ${sql.join([...conditions, after(cursor, period, id)], sql` and `)}
      order by started_at desc, ${sql.ref(id)} desc limit ${sql.lit(count)}`;

  const runs: Run[] = [];
  const seated = player ?? owner;
  if (seated !== null) {
    const conditions = [sql<SqlBool>`player_id = ${seated} and seated = 1`, ofKinds(scope.kinds), atLevels(levels)];
    if (seated !== owner) conditions.push(visible(scope, 'match_id'));
    runs.push(runOf('match_players', 'match_id', conditions));
  }
  if (player === undefined) {
    for (const atLevel of levels?.map((level) => atLevels([level])) ?? [atLevels(undefined)]) {
      const kinds = await newestKinds(db, scope.openKinds, [atLevel, after(cursor, period, 'id')], count);
      const ofEach = kinds.map((kind) => runOf('matches', 'id', [ofKinds([kind]), atLevel]));
      if (ofEach.length > 0) runs.push(merged(ofEach, count));
    }
  }
  return runs.length === 0 ? [] : (await merged(runs, count).execute(db)).rows;
}

function merged(runs: readonly Run[], count: number): Run {
  const all = sql.join(
    runs.map((run) => sql`select * from (${run}) as run`),
    sql` union all `,
  );
  return sql`select distinct * from (${all}) as runs order by rank desc, id desc limit ${sql.lit(count)}`;
}

/** The cursor and the period's end make one bound, since an index is entered by only one. */
function after(cursor: Ranked | null, { from, to }: Period, id: string): Expression<SqlBool> {
  if (cursor === null || cursor.rank > (to ?? Infinity)) return within({ from, to });
  return sql`${within({ from })} and (started_at, ${sql.ref(id)}) < (${cursor.rank}, ${cursor.id})`;
}

/** A page of `count` can draw only on the `count` kinds whose first matches are the newest. */
async function newestKinds(
  db: ListDb,
  kinds: readonly number[],
  conditions: Expression<SqlBool>[],
  count: number,
): Promise<number[]> {
  const first = (column: string): RawBuilder<unknown> =>
    sql`(select ${sql.ref(column)} from matches where kind = match_kinds.kind and ${sql.join(conditions, sql` and `)}
      order by started_at desc, id desc limit 1)`;
  const rows = await db
    .selectFrom('match_kinds')
    .select(['kind', first('started_at').as('rank'), first('id').as('id')])
    .where(ofKinds(kinds))
    .orderBy('rank', (order) => order.desc().nullsLast())
    .orderBy('id', 'desc')
    .limit(count)
    .execute();
  return rows.filter(({ id }) => id !== null).map(({ kind }) => kind);
}
