import { sql, type Expression, type Kysely, type SqlBool } from 'kysely';
import type { Viewer } from '#game/game';
import { levelIdOf } from '#game/levels';
import type { listMatches } from '#protocol/match-list';
import type { InputOf } from '#protocol/route';
import { within } from '../analytics/filter';
import type { matches, matchKinds, matchPlayers, matchStates } from '../projections/matches/tables';
import type { Tables } from '../projections/table';
import { hostedGames } from '../runtime/games';
import { periodOf, type Period } from '../runtime/period';

export type ListDb = Kysely<Tables<typeof matches | typeof matchKinds | typeof matchStates | typeof matchPlayers>>;
export type ListQuery = InputOf<typeof listMatches>['query'];

/** A list's filters and what its viewer may see, in the terms of the indexes. */
export interface Scope {
  readonly kinds: readonly number[];
  /** Those of `kinds` whose matches the viewer may see without having played in them. */
  readonly openKinds: readonly number[];
  /** The viewer, when that lets them see more. */
  readonly owner: string | null;
  /** Each game's spelling of the level that was asked for. */
  readonly levels?: readonly string[];
  readonly player?: string;
  readonly period: Period;
}

/** A match's place in a list, which runs from the highest rank and id to the lowest. */
export interface Ranked {
  readonly rank: number;
  readonly id: string;
}

export async function scopeOf(db: ListDb, asked: ListQuery, viewer: Viewer, demo: boolean): Promise<Scope> {
  const { game, status, mode, outcome, population, rulesVersion, level, player } = asked;
  const conditions = [within({ population, rulesVersion })];
  for (const [column, value] of Object.entries({ game, status, mode, outcome })) {
    if (value !== undefined) conditions.push(sql`${sql.ref(column)} = ${value}`);
  }
  const kinds = await db
    .selectFrom('match_kinds')
    .select(['kind', 'listed', 'population', 'status', 'private'])
    .where((row) => row.and(conditions))
    .execute();
  // Other people's waiting, private and solo matches stay out of lists, since an id is all it takes to join or watch one.
  const open = kinds.filter(
    (kind) =>
      viewer.staff ||
      kind.listed ||
      (demo && kind.population === 'simulated' && kind.status !== 'waiting' && !kind.private),
  );
  return {
    kinds: kinds.map(({ kind }) => kind),
    openKinds: open.map(({ kind }) => kind),
    owner: open.length < kinds.length ? viewer.playerId : null,
    levels: level === undefined ? undefined : [...new Set(hostedGames().map((each) => levelIdOf(each, level)))],
    player,
    period: periodOf(asked),
  };
}

/** Written out, since there may be more kinds than a statement can have parameters. */
export function ofKinds(kinds: readonly number[]): Expression<SqlBool> {
  return kinds.length === 0 ? sql`1 = 0` : sql`kind in (${sql.join(kinds.map((kind) => sql.lit(kind)))})`;
}

export function atLevels(levels: Scope['levels']): Expression<SqlBool> {
  return levels ? sql`level in (${sql.join(levels)})` : sql`1 = 1`;
}

/** Whether the viewer may see a match of one of the scope's kinds, whose id is in the column `id`. */
export function visible({ openKinds, owner }: Scope, id: string): Expression<SqlBool> {
  if (owner === null) return ofKinds(openKinds);
  const own = sql`select match_id from match_players where player_id = ${owner} and seated = 1`;
  return sql`(${ofKinds(openKinds)} or ${sql.ref(id)} in (${own}))`;
}
