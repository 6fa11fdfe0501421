import type { WordPlayTypes } from '#engines/wordplay/types';
import { BY_FIRST_ATTEMPT, type AttemptTables } from '../../analytics/difficulty/attempts';
import { MATCH_COLUMNS } from '../../analytics/filter';
import type { QueryContext } from '../../analytics/question';
import type { matches, matchKinds } from '../../projections/matches/tables';
import { table, type Tables } from '../../projections/table';

/** How long each typed word took, in a player's first attempt at a board: a word and its milliseconds, packed in pairs. */
export const wordTimes = table(
  'wordplay_word_times',
  { ...BY_FIRST_ATTEMPT.columns, times: 'text' },
  BY_FIRST_ATTEMPT.layout,
);

export const misses = table(
  'wordplay_misses',
  { ...MATCH_COLUMNS, word: 'text', tries: 'int' },
  { key: ['population', 'level', 'word', 'match_id'], merge: { tries: 'sum' } },
);

export const bonusBoards = table(
  'wordplay_bonus_boards',
  {
    ...MATCH_COLUMNS,
    /** When it was last played; null once it has ended. */
    open_at: 'int?',
    /** `solved`, `forfeited` or `open`. */
    outcome: 'text',
    stars: 'int',
    prize: 'int',
  },
  { key: ['population', 'player_id', 'match_id'] },
);

/** A row for each time that a trigger was met. */
export const triggers = table(
  'wordplay_triggers',
  {
    population: 'text',
    player_id: 'text',
    revision: 'int',
    rules_version: 'int',
    met_at: 'int',
    kind: 'text',
    /** Why it was dropped, or the status of its bonus. */
    fate: 'text',
    /** The bonus board once it is opened; until then the board that met the trigger, or the nearest played. */
    match_id: 'text?',
  },
  { key: ['population', 'player_id', 'revision'] },
);

/** Each command that bears on a trigger: all that is needed to judge a player's timeline again. */
export const moments = table(
  'wordplay_moments',
  {
    population: 'text',
    player_id: 'text',
    revision: 'int',
    rules_version: 'int',
    played_at: 'int',
    /** The player's date; null for an import, which is no play. */
    local_date: 'text?',
    /** A `StoredMoment`, packed. */
    moment: 'text',
    /** Kept apart, since it is longer than all the rest and a sweep does without it. */
    match_id: 'text?',
  },
  { key: ['population', 'player_id', 'revision'] },
);

/** Coins by item, for each board and for each command outside a board. */
export const ledger = table(
  'wordplay_ledger',
  {
    population: 'text',
    item: 'text',
    /** A match id, or `@`, the player and the command's revision. */
    entry: 'text',
    player_id: 'text',
    rules_version: 'int',
    started_at: 'int',
    /** Counted even when the rules pay 0, so that history can be priced again. */
    times: 'int',
    coins: 'int',
  },
  { key: ['population', 'item', 'entry'], merge: { times: 'sum', coins: 'sum' } },
);

/** The balance that each player's last coin event recorded. */
export const wallets = table(
  'wordplay_wallets',
  { population: 'text', player_id: 'text', coins: 'int' },
  { key: ['population', 'player_id'] },
);

export type Schema = AttemptTables &
  Tables<
    | typeof matches
    | typeof matchKinds
    | typeof wordTimes
    | typeof misses
    | typeof bonusBoards
    | typeof triggers
    | typeof moments
    | typeof ledger
    | typeof wallets
  >;

export type WordPlayContext = QueryContext<Schema, WordPlayTypes>;
