import { sql, type Expression, type Kysely, type RawBuilder, type SqlBool } from 'kysely';
import { z } from 'zod';
import { isSolo, type Viewer } from '#game/game';
import { levelIdOf } from '#game/levels';
import { seededRandom } from '#game/random';
import type { MatchState } from '#game/stream';
import type { listMatches } from '#protocol/match-list';
import type { InputOf } from '#protocol/route';
import { periodOf, within } from '../analytics/filter';
import type { matches, matchPlayers, matchStates } from '../projections/matches/tables';
import { query } from '../projections/query';
import { DamagedRow } from '../projections/storage/storage';
import type { Tables } from '../projections/table';
import { badCursor } from '../runtime/cursor';
import { findGame, hostedGames } from '../runtime/games';
import { selectSlice } from './select-slice';

type Db = Kysely<Tables<typeof matches | typeof matchStates | typeof matchPlayers>>;

interface Listing {
  readonly asked: InputOf<typeof listMatches>['query'];
  readonly viewer: Viewer;
  readonly now: number;
}

export interface ListedMatch extends MatchState {
  readonly game: string;
}

/** A prime above every `lot`, so that each seed permutes them. */
const LOTS = 2 ** 31 - 1;

export const matchPage = query(async (db: Db, listing: Listing, settings) => {
  const { asked, viewer, now } = listing;
  const { game, status, mode, outcome, population, rulesVersion, player, slice, sample, cursor, limit } = asked;
  const filter = { population, rulesVersion, ...periodOf(asked) };
  const rank = sample === undefined ? sql<number>`started_at` : drawnRank(sample);

  const conditions = [within(filter)];
  for (const [column, value] of Object.entries({ game, status, mode, outcome })) {
    if (value !== undefined) conditions.push(sql`${sql.ref(column)} = ${value}`);
  }
  if (asked.level !== undefined) conditions.push(atLevel(asked.level));
  if (player !== undefined) conditions.push(playedBy(player));
  if (!viewer.designer) conditions.push(listedTo(viewer, game, settings.demo));
  if (slice !== undefined)
    conditions.push(sql`id in ${selectSlice(slice, { db, game, filter, now }, viewer, settings)}`);
  if (cursor !== undefined) conditions.push(sql`(${rank}, id) < (${sql.join(readCursor(cursor))})`);

  const found = await db
    .selectFrom('matches')
    .select(['id', 'game', 'started_at', rank.as('rank')])
    .where((row) => row.and(conditions))
    .orderBy(rank, 'desc')
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute();
  const page = found.slice(0, limit);
  const last = found.length > limit ? page.at(-1) : undefined;
  return {
    items: await withStates(db, page),
    next: last ? Buffer.from(JSON.stringify([last.rank, last.id])).toString('base64url') : null,
  };
});

function atLevel(given: string): Expression<SqlBool> {
  const spellings = new Set(hostedGames().map((game) => levelIdOf(game, given)));
  return sql`level in (${sql.join([...spellings])})`;
}

function playedBy(playerId: string): Expression<SqlBool> {
  return sql`id in (select match_id from match_players where player_id = ${playerId} and seated = 1)`;
}

/** Other people's waiting, private and solo matches stay out of lists, since an id is all it takes to join or watch one. */
function listedTo({ playerId }: Viewer, game: string | undefined, demo: boolean): Expression<SqlBool> {
  const ways: Expression<SqlBool>[] = [];
  const named = findGame(game ?? '');
  if (!named || !isSolo(named)) ways.push(sql`listed = 1`);
  if (demo) ways.push(sql`(population = 'simulated' and status <> 'waiting' and private = 0)`);
  if (playerId !== null) ways.push(playedBy(playerId));
  return ways.length === 0 ? sql`1 = 0` : sql`(${sql.join(ways, sql` or `)})`;
}

/** An order that looks random, and is the same for one seed on every page and database. */
function drawnRank(seed: number): RawBuilder<number> {
  const random = seededRandom(seed | 0);
  const [factor, offset] = [1 + random.below(LOTS - 1), random.below(LOTS)];
  return sql<number>`((lot * ${sql.lit(factor)} + ${sql.lit(offset)}) % ${sql.lit(LOTS)})`;
}

function readCursor(cursor: string): [number, string] {
  try {
    return z
      .tuple([z.int(), z.string().regex(/^[^\0]*$/)])
      .parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw badCursor();
  }
}

async function withStates(db: Db, page: { id: string; game: string; started_at: number }[]): Promise<ListedMatch[]> {
  if (page.length === 0) return [];
  const ids = page.map(({ id }) => id);
  const stored = await db.selectFrom('match_states').selectAll().where('id', 'in', ids).execute();
  const byId = new Map(stored.map((row) => [row.id, row]));
  return page.flatMap(({ id, game, started_at: startedAt }) => {
    const row = byId.get(id);
    return row ? { id, game, startedAt, seq: row.seq, updatedAt: row.updated_at, state: parseState(row.state) } : [];
  });
}

function parseState(text: string): object {
  try {
    return JSON.parse(text) as object;
  } catch (cause) {
    throw new DamagedRow("A match's stored state is not JSON.", { cause });
  }
}
