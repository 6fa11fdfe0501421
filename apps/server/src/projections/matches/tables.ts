import { table } from '../table';

/**
 * Each combination that has occurred of the filters that take few values. `kind` is a hash of the other columns.
 * One index on it then serves every mix of these filters. `listed` is 1 for matches that anyone may find in a list.
 */
export const matchKinds = table(
  'match_kinds',
  {
    kind: 'int',
    game: 'text',
    mode: 'text',
    status: 'text',
    outcome: 'text?',
    population: 'text',
    rules_version: 'int',
    listed: 'int',
    private: 'int',
  },
  { key: ['kind'] },
);

/** `lot` is what random samples are drawn by. */
export const matches = table(
  'matches',
  {
    id: 'text',
    game: 'text',
    level: 'text?',
    status: 'text',
    private: 'int',
    kind: 'int',
    started_at: 'int',
    lot: 'int',
  },
  {
    key: ['id'],
    merge: { game: 'first', level: 'first', started_at: 'first', lot: 'first' },
    indexes: [
      ['kind', 'started_at', 'id', 'lot'],
      ['level', 'kind', 'started_at', 'id', 'lot'],
    ],
  },
);

/** Holds secrets: only the game's `view` of `state` may leave the server. */
export const matchStates = table(
  'match_states',
  { id: 'text', seq: 'int', updated_at: 'int', state: 'json' },
  { key: ['id'] },
);

/** Each player's matches in order, with what lists filter by. `seated` is 0 for one who left before play began. */
export const matchPlayers = table(
  'match_players',
  { player_id: 'text', started_at: 'int', match_id: 'text', seated: 'int', kind: 'int', level: 'text?' },
  { key: ['player_id', 'started_at', 'match_id'], merge: { level: 'first' } },
);

/** Who has played each game. */
export const audience = table(
  'audience',
  { game: 'text', population: 'text', player_id: 'text' },
  { key: ['game', 'population', 'player_id'] },
);
