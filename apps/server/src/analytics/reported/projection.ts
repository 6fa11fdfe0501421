import type { Kysely } from 'kysely';
import { revisionAfter, type Append } from '#game/append';
import { locateReported, reportedMatchId } from '#game/match-id';
import { REPORTED_RULES_VERSION, type ReportedEvent } from '#game/reported';
import { INGEST_STATES } from '#protocol/results';
import { audience } from '../../projections/matches/tables';
import type { Projection, ReportedRows, Rows } from '../../projections/projection';
import type { RowOf, Tables } from '../../projections/table';
import { firstAttempts } from '../difficulty/attempts';
import { dayOf } from '../played-at';
import { lastPlays, playerDays, rankAt, type RetentionTables } from '../retention/tables';
import {
  idRange,
  ingests,
  NO_MOVES,
  REPORTED_TABLES,
  reportedAttempts,
  reportedKeys,
  reportedLevels,
  reportedStreams,
  type ReportedTables,
} from './tables';

type Attempt = RowOf<typeof reportedAttempts>;
type Db = Kysely<ReportedTables & RetentionTables & Tables<typeof firstAttempts | typeof audience>>;

/** Rows that are written soon are collected while that is cheap. */
const ATTEMPTS_PER_WRITE = 1000;

/** Gives a reported game the rows that difficulty, par advice and retention read for any other. */
export const reportedProjection: Projection = {
  name: 'reported',
  version: 1,
  serves: (game) => game.reported !== undefined,
  tables: [...REPORTED_TABLES, firstAttempts, audience, playerDays, lastPlays],
  async onReported({ id: game }, appends, rows) {
    const withdrawn: string[] = [];
    let unwritten = 0;
    for await (const append of appends) {
      try {
        withdrawn.push(...putAppend(game, append, rows));
      } catch (error) {
        rows.fault(error);
      }
      if ((unwritten += append.events.length) < ATTEMPTS_PER_WRITE) continue;
      await rows.flush();
      unwritten = 0;
    }
    if (withdrawn.length > 0) await withdraw(game, withdrawn, rows);
  },
};

/** Gives the ingests that it withdraws. */
function putAppend(game: string, append: Append, rows: Rows): string[] {
  const { revision, at } = append;
  const events = append.events.map(({ event }) => event as ReportedEvent);
  const ingest = { game, revision, file: null as string | null, at, size: 0, updated_at: at, state: 0, added: 0 };
  for (const [index, event] of events.entries()) {
    if (event.type === 'IngestStarted') Object.assign(ingest, { file: event.file, size: event.rows });
    else if (event.type === 'IngestFinished') ingest.state = INGEST_STATES.indexOf('finished');
    else if (event.type === 'IngestWithdrawn') ingest.state = INGEST_STATES.indexOf('withdrawn');
    else {
      const attempt = {
        id: reportedMatchId(game, revision, index),
        ingest: event.ingest,
        player_id: event.player,
        level: event.level,
        won: Number(event.won),
        time: event.time ?? null,
        moves: event.moves ?? null,
        seconds: event.seconds ?? null,
        at,
        lot: Buffer.from(event.key.slice(-8), 'base64url').readUInt32BE() >>> 1,
        rank: event.time ?? event.notAfter ?? at,
      };
      rows.put(reportedAttempts, attempt);
      rows.put(reportedKeys, { game, key: event.key, ingest: event.ingest });
      count(game, attempt, rows);
      ingest.added += 1;
    }
  }
  // An append belongs to one ingest.
  const id = events[0]?.ingest ?? '';
  rows.put(ingests, { id, ...ingest });
  rows.put(reportedStreams, { game, revision: revisionAfter(append), at });
  return INGEST_STATES[ingest.state] === 'withdrawn' ? [id] : [];
}

/** Takes attempts in the order of the log, which settles equal ranks. */
function count(game: string, attempt: Attempt, rows: Rows): void {
  const { player_id, level, won, time, moves, seconds } = attempt;
  rows.put(audience, { game, population: 'human', player_id });
  rows.put(reportedLevels, {
    game,
    level,
    fewest_moves: (won ? moves : null) ?? NO_MOVES,
    has_time: Number(time !== null),
    has_moves: Number(moves !== null),
    has_seconds: Number(seconds !== null),
  });
  rows.put(firstAttempts, {
    game,
    population: 'human',
    rules_version: REPORTED_RULES_VERSION,
    started_at: time,
    rank: attempt.rank,
    match_id: attempt.id,
    player_id,
    level,
    board: '',
    open_at: null,
    seconds: seconds === null ? null : Math.round(seconds),
    solved: won,
    clean: won,
    moves,
    hints: 0,
    misses: 0,
    found: 0,
    attempts: 1,
    solves: won,
    playing_at: null,
  });
  if (time !== null) countDay(game, attempt, time, rows);
}

function countDay(game: string, { id: match_id, player_id, level }: Attempt, time: number, rows: Rows): void {
  const { revision = 0, index = 0 } = locateReported(match_id) ?? {};
  const [population, day, rank] = ['human', dayOf(time), rankAt(time, revision + index)];
  rows.put(playerDays, { game, population, player_id, day, match_id, rules_version: REPORTED_RULES_VERSION, rank });
  rows.put(lastPlays, { game, population, player_id, match_id, level, board: '', rank: -rank, seen_at: time });
}

/** A first attempt that goes leaves its place to the next, so what remains is counted afresh. */
async function withdraw(game: string, withdrawn: readonly string[], rows: ReportedRows): Promise<void> {
  await rows.flush();
  const db = rows.db as unknown as Db;
  const [first, end] = idRange(game);
  const attempts = db.deleteFrom('reported_attempts').where('id', '>', first).where('id', '<', end);
  await attempts.where('ingest', 'in', withdrawn).execute();
  await db.deleteFrom('reported_keys').where('game', '=', game).where('ingest', 'in', withdrawn).execute();
  for (const counted of ['first_attempts', 'audience', 'reported_levels', 'player_days', 'last_plays'] as const) {
    await db.deleteFrom(counted).where('game', '=', game).execute();
  }
  const remaining = db.selectFrom('reported_attempts').selectAll().where('id', '<', end).orderBy('id');
  for (let after: string | undefined = first; after !== undefined;) {
    const page: Attempt[] = await remaining.where('id', '>', after).limit(ATTEMPTS_PER_WRITE).execute();
    for (const attempt of page) count(game, attempt, rows);
    await rows.flush();
    after = page.at(-1)?.id;
  }
}
