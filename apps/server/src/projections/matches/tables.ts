import { table } from '../table';

/** Narrow, so that filters scan little. `listed` is 1 for a match that anyone may find in a list. */
export const matches = table(
  'matches',
  {
    id: 'text',
    game: 'text',
    level: 'text?',
    mode: 'text',
    status: 'text',
    outcome: 'text?',
    population: 'text',
    rules_version: 'int',
    started_at: 'int',
    listed: 'int',
    private: 'int',
    lot: 'int',
  },
  {
    key: ['id'],
    merge: { game: 'first', level: 'first', started_at: 'first', lot: 'first' },
    indexes: [
      ['started_at'],
      ['game', 'started_at'],
      ['game', 'level', 'started_at'],
      ['status', 'started_at'],
      ['game', 'population', 'status', 'rules_version', 'started_at'],
    ],
  },
);

/** Holds secrets: only the game's `view` of `state` may leave the server. */
export const matchStates = table(
  'match_states',
  { id: 'text', seq: 'int', updated_at: 'int', state: 'json' },
  { key: ['id'] },
);

/** `seated` is 0 for one who left before play began. */
export const matchPlayers = table(
  'match_players',
  { player_id: 'text', match_id: 'text', seated: 'int' },
  { key: ['player_id', 'match_id'] },
);

/** Who has played each game. */
export const audience = table(
  'audience',
  { game: 'text', population: 'text', player_id: 'text' },
  { key: ['game', 'population', 'player_id'] },
);
