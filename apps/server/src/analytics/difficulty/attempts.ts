import { sql, type Expression, type Kysely, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { LevelCard } from '#game/attempts';
import type { GameTypes } from '#game/game';
import { locateMatch } from '#game/match-id';
import { IDLE_ATTEMPT_MS, SECOND } from '#game/time';
import type { MatchStep, Projection, Rows } from '../../projections/projection';
import { table, type Tables } from '../../projections/table';
import { MATCH_COLUMNS, matchColumns, within } from '../filter';
import type { SliceScope } from '../slice';

/**
 * A row for each player and board: their first attempt at it, and from `attempts` on, totals over all of them.
 * A reported attempt may lack its time, seconds and moves, and may arrive after a later one, which its `rank` undoes.
 */
export const firstAttempts = table(
  'first_attempts',
  {
    ...MATCH_COLUMNS,
    started_at: 'int?',
    rank: 'int',
    board: 'text',
    /** When it was last played; null once it has ended. */
    open_at: 'int?',
    seconds: 'int?',
    solved: 'int',
    clean: 'int',
    moves: 'int?',
    hints: 'int',
    misses: 'int',
    found: 'int',
    attempts: 'int',
    solves: 'int',
    /** When the newest attempt was last played; null once that has ended. */
    playing_at: 'int?',
  },
  {
    key: ['game', 'population', 'level', 'board', 'player_id'],
    owner: 'match_id',
    rank: 'rank',
    merge: { attempts: 'sum', solves: 'sum', playing_at: undefined },
  },
);

export type AttemptTables = Tables<typeof firstAttempts>;

/** A first attempt counts once it has ended or gone idle; until then it is pending. */
export function counted(now: number): Expression<SqlBool> {
  return sql<SqlBool>`(open_at is null or open_at <= ${now - IDLE_ATTEMPT_MS})`;
}

interface Tally {
  /** Null for a match that does not count towards difficulty. */
  readonly board: string | null;
  playedAt: number | null;
  /** Leaves out any break long enough to make an attempt idle. Null until a device has given two times. */
  activeMs: number | null;
}

/** A device's clock may jump either way, which then costs only the gaps beside the jump. */
function addTime(tally: Tally, { at, claimedAt = at }: MatchStep): void {
  if (claimedAt === null) return;
  const gap = claimedAt - (tally.playedAt ?? Infinity);
  if (gap >= 0 && gap < IDLE_ATTEMPT_MS) tally.activeMs = (tally.activeMs ?? 0) + gap;
  tally.playedAt = claimedAt;
}

export const attemptsProjection: Projection<GameTypes, Tally> = {
  name: 'attempts',
  version: 2,
  serves: (game) => game.attempts !== undefined,
  tables: [firstAttempts],
  onStep(step, rows, known) {
    const { game, seq, claimedAt, after, ended } = step;
    const activeMs = claimedAt === undefined ? 0 : null;
    const tally = known ?? { board: game.attempts?.board(after) ?? null, playedAt: null, activeMs };
    addTime(tally, step);
    if (seq === 0 || ended) putAttempt(step, rows, tally, true);
    return tally;
  },
  onLatest: (step, rows, tally) => putAttempt(step, rows, tally, false),
};

/** Where the attempt began in its career. An upload may fall between another's steps, so no order of puts tells that. */
export function rankOf({ matchId }: MatchStep): number {
  return locateMatch(matchId)?.revision ?? 0;
}

/** A step may be put twice, and `counts` towards the totals only once. */
function putAttempt(step: MatchStep, rows: Rows, tally: Tally, counts: boolean): void {
  const { game, seq, at, after, status, ended } = step;
  if (!game.attempts || tally.board === null) return;
  const { solved, clean, hints, moves = 0, misses = 0, found = 0 } = game.attempts.of(after);
  const openAt = status === 'finished' ? null : at;
  rows.put(firstAttempts, {
    rank: rankOf(step),
    board: tally.board,
    open_at: openAt,
    seconds: tally.activeMs === null ? null : Math.round(tally.activeMs / SECOND),
    solved: Number(solved),
    clean: Number(solved && clean),
    moves,
    hints,
    misses,
    found,
    attempts: Number(counts && seq === 0),
    solves: Number(counts && solved && ended),
    playing_at: openAt,
    ...matchColumns(step),
  });
}

/** The columns and layout of a game's own table with a row for each first attempt. */
export const BY_FIRST_ATTEMPT = {
  columns: { population: 'text', level: 'text', board: 'text', player_id: 'text', match_id: 'text' },
  layout: { key: ['population', 'level', 'board', 'player_id'], owner: 'match_id' },
} as const;

type Beside<Schema, Name extends keyof Schema> = { f: AttemptTables['first_attempts']; own: Schema[Name] };

/** The counted first attempts at a board (`f`), each with its row (`own`) in a game's table that has the same key. */
export function ofFirstAttempts<Schema, Name extends keyof Schema & string>(
  { db, game, filter, now }: Omit<SliceScope<Schema>, 'dialect'>,
  name: Name,
  { level, board }: Pick<LevelCard, 'level' | 'board'>,
): SelectQueryBuilder<Beside<Schema, Name>, 'f' | 'own', object> {
  const sameKey = BY_FIRST_ATTEMPT.layout.key.map((key) => sql`own.${sql.ref(key)} = f.${sql.ref(key)}`);
  return (db as unknown as Kysely<AttemptTables>)
    .selectFrom('first_attempts as f')
    .innerJoin(sql.table(name).as('own'), (join) => join.on(sql<SqlBool>`${sql.join(sameKey, sql` and `)}`))
    .where('f.game', '=', game.id)
    .where('f.level', '=', level)
    .where('f.board', '=', board)
    .where(within(filter, 'f.started_at'))
    .where(counted(now));
}
