import type { Expression, Kysely } from 'kysely';
import { z } from 'zod';
import type { Viewer } from '#game/game';
import type { MatchState } from '#game/stream';
import type { ReportedTables } from '../analytics/reported/tables';
import { query } from '../projections/query';
import { DamagedRow } from '../projections/storage/storage';
import { badCursor } from '../runtime/cursor';
import { periodOf } from '../runtime/period';
import type { Settings } from '../settings/settings';
import { newest } from './newest';
import { reportedAttempts } from './reported';
import { scopeOf, type ListDb, type ListQuery, type Ranked } from './scope';
import { listFilters, selectSlice } from './select-slice';
import { selected } from './selection';

interface Listing {
  readonly asked: ListQuery;
  readonly viewer: Viewer;
  readonly now: number;
  /** The arms that a slice leaves out, as its figure did. */
  readonly without?: readonly number[];
}

export interface ListedMatch extends MatchState {
  readonly game: string;
}

/** A page of the newest matches. */
export const matchPage = query(async (db: ListDb, { asked, viewer }: Listing, { demo }) => {
  const scope = await scopeOf(db, asked, viewer, demo);
  return pageOf(db, await newest(db, scope, readCursor(asked.cursor), asked.limit + 1), asked.limit);
});

/** A page of a slice or of a random sample. */
export const selectionPage = query(async (db: ListDb, listing: Listing, settings) => {
  const { asked, viewer } = listing;
  const { sample, cursor, limit } = asked;
  const scope = await scopeOf(db, listFilters(asked), viewer, settings.demo);
  const slice = sliceOf(db, listing, settings);
  return pageOf(db, await selected(db, scope, { slice, sample }, readCursor(cursor), limit + 1), limit);
});

/** A page of a reported game's attempts, which only staff may see. */
export const reportedPage = query(async (db: Kysely<ReportedTables>, listing: Listing, settings) => {
  const { asked, viewer } = listing;
  const { game = '', cursor, limit } = asked;
  const slice = sliceOf(db, listing, settings);
  const found = viewer.staff
    ? await reportedAttempts(db, { ...listFilters(asked), game }, slice, readCursor(cursor), limit + 1)
    : [];
  return { items: found.slice(0, limit).map((match): ListedMatch => ({ ...match, game })), next: nextOf(found, limit) };
});

function sliceOf<Schema>(
  db: Kysely<Schema>,
  { asked, viewer, now, without }: Listing,
  settings: Settings,
): Expression<unknown> | undefined {
  const { slice, game, population, rulesVersion } = asked;
  const filter = { population, rulesVersion, without, ...periodOf(asked) };
  return slice === undefined ? undefined : selectSlice(slice, { db, game, filter, now }, viewer, settings);
}

/** `found` holds one more than `limit` if there is a next page. */
function nextOf(found: readonly Ranked[], limit: number): string | null {
  const last = found.length > limit ? found[limit - 1] : undefined;
  return last ? Buffer.from(JSON.stringify([last.rank, last.id])).toString('base64url') : null;
}

async function pageOf(
  db: ListDb,
  found: Ranked[],
  limit: number,
): Promise<{ items: ListedMatch[]; next: string | null }> {
  return { items: await withStates(db, found.slice(0, limit)), next: nextOf(found, limit) };
}

function readCursor(cursor: string | undefined): Ranked | null {
  if (cursor === undefined) return null;
  try {
    const [rank, id] = z
      .tuple([z.int(), z.string().regex(/^[^\0]*$/)])
      .parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
    return { rank, id };
  } catch {
    throw badCursor();
  }
}

async function withStates(db: ListDb, page: Ranked[]): Promise<ListedMatch[]> {
  if (page.length === 0) return [];
  const ids = page.map(({ id }) => id);
  const stored = await db
    .selectFrom('match_states')
    .innerJoin('matches', 'matches.id', 'match_states.id')
    .select(['matches.id', 'game', 'started_at as startedAt', 'seq', 'updated_at as updatedAt', 'state'])
    .where('match_states.id', 'in', ids)
    .execute();
  const byId = new Map(stored.map((row) => [row.id, { ...row, state: parseState(row.state) }]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

function parseState(text: string): object {
  try {
    return JSON.parse(text) as object;
  } catch (cause) {
    throw new DamagedRow("A match's stored state is not JSON.", { cause });
  }
}
