import { table, type Tables } from '../../projections/table';

/** `at` is when it was stored, `lot` what samples are drawn by, and `rank` what decides which attempt was first. */
export const reportedAttempts = table(
  'reported_attempts',
  {
    id: 'text',
    ingest: 'text',
    player_id: 'text',
    level: 'text',
    won: 'int',
    time: 'int?',
    moves: 'int?',
    seconds: 'real?',
    at: 'int',
    lot: 'int',
    rank: 'int',
  },
  { key: ['id'] },
);

/** The identity of each attempt, with the ingest that added it. */
export const reportedKeys = table(
  'reported_keys',
  { game: 'text', key: 'text', ingest: 'text' },
  { key: ['game', 'key'] },
);

/** A level's `fewest_moves` until it is won with its moves given. */
export const NO_MOVES = Number.MAX_SAFE_INTEGER;

/** Each `has_` is 1 once any attempt has given that field. */
export const reportedLevels = table(
  'reported_levels',
  { game: 'text', level: 'text', fewest_moves: 'int', has_time: 'int', has_moves: 'int', has_seconds: 'int' },
  { key: ['game', 'level'], merge: { fewest_moves: 'min', has_time: 'max', has_moves: 'max', has_seconds: 'max' } },
);

/** `revision` is where it began, and `state` an index of `INGEST_STATES`, which it only moves on through. */
export const ingests = table(
  'ingests',
  {
    game: 'text',
    id: 'text',
    revision: 'int',
    file: 'text?',
    at: 'int',
    size: 'int',
    updated_at: 'int',
    state: 'int',
    added: 'int',
  },
  {
    key: ['game', 'id'],
    merge: { revision: 'first', file: 'first', at: 'first', size: 'first', state: 'max', added: 'sum' },
    indexes: [['game', 'revision']],
  },
);

/** How much of a game's stream these tables hold, and the time of its last append. */
export const reportedStreams = table(
  'reported_streams',
  { game: 'text', revision: 'int', at: 'int' },
  { key: ['game'] },
);

export const REPORTED_TABLES = [reportedAttempts, reportedKeys, reportedLevels, ingests, reportedStreams];

export type ReportedTables = Tables<(typeof REPORTED_TABLES)[number]>;

/** The ids of a game's attempts lie between these. */
export function idRange(game: string): [after: string, before: string] {
  return [`${game}.`, `${game}/`];
}
