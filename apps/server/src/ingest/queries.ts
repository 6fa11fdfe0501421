import { sql, type Kysely } from 'kysely';
import { isoTime } from '#game/time';
import { INGEST_STATES, type Ingest } from '#protocol/results';
import type { ReportedTables } from '../analytics/reported/tables';
import { query } from '../projections/query';
import type { Bookkeeping } from '../projections/storage/bookkeeping';

type Db = Kysely<ReportedTables & Bookkeeping>;

/** What the read models know of a game's stream. */
export interface Projected {
  /** They hold the stream up to here. */
  readonly revision: number;
  readonly at: number;
  /** The ingest that added each of the keys asked about, where one has. */
  readonly holders: ReadonlyMap<string, string>;
}

export const NOTHING_PROJECTED: Projected = { revision: 0, at: 0, holders: new Map() };

export const projectedQuery = query(
  async (db: Db, { game, logId, keys }: { game: string; logId: string; keys: string[] }, { databaseUrl }) => {
    const stream = await db
      .selectFrom(['reported_streams', 'projection_checkpoint'])
      .select(['revision', 'at'])
      .where('game', '=', game)
      .where('log_id', '=', logId)
      .executeTakeFirst();
    if (!stream) return NOTHING_PROJECTED;
    const list = JSON.stringify(keys);
    const asked = databaseUrl ? sql`json_array_elements_text(${list}::json)` : sql`json_each(${list})`;
    const rows = await db
      .selectFrom('reported_keys')
      .select(['key', 'ingest'])
      .where('game', '=', game)
      .where(sql<boolean>`key in (select value from ${asked} as asked)`)
      .execute();
    return { ...stream, holders: new Map(rows.map(({ key, ingest }) => [key, ingest])) };
  },
);

export const levelNamesQuery = query(async (db: Db, game: string) => {
  const rows = await db.selectFrom('reported_levels').select('level').where('game', '=', game).execute();
  return rows.map(({ level }) => level);
});

interface Asked {
  readonly game: string;
  readonly limit: number;
  readonly id?: string;
  readonly source?: 'file' | 'post';
  /** A revision. */
  readonly before?: number;
}

export const ingestsQuery = query(async (db: Db, { game, limit, id, source, before }: Asked) => {
  let found = db.selectFrom('ingests').selectAll().where('game', '=', game);
  if (id !== undefined) found = found.where('id', '=', id);
  if (source !== undefined) found = found.where('file', source === 'post' ? 'is' : 'is not', null);
  if (before !== undefined) found = found.where('revision', '<', before);
  const rows = await found
    .orderBy('revision', 'desc')
    .limit(limit + 1)
    .execute();
  const items = rows.slice(0, limit).map((row): Ingest => {
    const times = { at: isoTime(row.at), updatedAt: isoTime(row.updated_at) };
    const state = INGEST_STATES[row.state] ?? 'unfinished';
    return { id: row.id, file: row.file, ...times, state, rows: row.size, added: row.added };
  });
  return { items, next: rows.length > limit ? String(rows[limit - 1]?.revision) : null };
});
