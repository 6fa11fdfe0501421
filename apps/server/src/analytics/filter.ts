import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';
import type { Population } from '#game/game';
import type { AnalyticsFilter } from '#protocol/figures';
import type { GameCatalog } from '../catalog/game-catalog';
import type { MatchStep } from '../projections/projection';
import type { RowOf, Table } from '../projections/table';
import { periodOf, type Period } from '../runtime/period';

/** Whose play is counted: always one population. A match falls in a period by its start. */
export interface Filter extends Period {
  readonly population: Population;
  readonly rulesVersion?: number;
  /** The versions of the experiments' arms that are left out: unless more is asked for, all but the controls. */
  readonly without?: readonly number[];
}

export function armsLeftOut(
  { experiments }: GameCatalog,
  given: Pick<AnalyticsFilter, 'arms' | 'rulesVersion'>,
): number[] {
  if (given.arms === 'all' || given.rulesVersion !== undefined) return [];
  return experiments.flatMap(({ arms }) => arms.slice(1).map(({ version }) => version));
}

export function filterOf(given: AnalyticsFilter, catalog: GameCatalog): Filter {
  const { population, rulesVersion } = given;
  return { population, rulesVersion, without: armsLeftOut(catalog, given), ...periodOf(given) };
}

/**
 * The filter as a condition on the columns `population`, `rules_version` and `time`.
 * In a join, qualify `time` (`m.started_at`) and the other two are read from the same table.
 */
export function within(filter: Partial<Filter>, time = 'started_at'): Expression<SqlBool> {
  const { population, rulesVersion, without = [], from, to } = filter;
  const column = (name: string): RawBuilder<unknown> => sql.ref(time.slice(0, time.indexOf('.') + 1) + name);
  const conditions = [sql`1 = 1`];
  if (population !== undefined) conditions.push(sql`${column('population')} = ${population}`);
  if (rulesVersion !== undefined) conditions.push(sql`${column('rules_version')} = ${rulesVersion}`);
  else if (without.length > 0) conditions.push(sql`${column('rules_version')} not in (${sql.join(without)})`);
  if (from !== undefined) conditions.push(sql`${sql.ref(time)} >= ${from}`);
  if (to !== undefined) conditions.push(sql`${sql.ref(time)} <= ${to}`);
  return sql<SqlBool>`(${sql.join(conditions, sql` and `)})`;
}

/** For a table of matches: the columns that `within` filters by, and those that say whose match a row is. */
export const MATCH_COLUMNS = {
  game: 'text',
  population: 'text',
  rules_version: 'int',
  started_at: 'int',
  match_id: 'text',
  /** Of the first seat. */
  player_id: 'text',
  /** Empty for a match that has none. */
  level: 'text',
} as const;

export function matchColumns({
  game,
  matchId,
  startedAt,
  after,
}: MatchStep): RowOf<Table<string, typeof MATCH_COLUMNS>> {
  const { population, rulesVersion, players, level } = game.summary(after);
  const whose = { match_id: matchId, player_id: players[0] ?? '', level: level ?? '' };
  return { game: game.id, population, rules_version: rulesVersion, started_at: startedAt, ...whose };
}
