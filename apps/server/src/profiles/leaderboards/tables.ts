import { table } from '../../projections/table';

/** A player's result in a solo game. Among equal scores, the lower `moves` ranks higher. */
export const soloStandings = table(
  'solo_standings',
  { game: 'text', population: 'text', player_id: 'text', score: 'int', moves: 'int', levels: 'int' },
  { key: ['game', 'population', 'player_id'] },
);

/** The duels that `whyUnrated` lets through. Ratings are derived from these, in key order. */
export const ratedDuels = table(
  'rated_duels',
  { population: 'text', ended_at: 'int', match_id: 'text', winner_id: 'text', loser_id: 'text' },
  { key: ['population', 'ended_at', 'match_id'] },
);

/** A player's Mine-Seeker totals against one kind of opponent. Points are in tenths, to be summed exactly. */
export const duelRecords = table(
  'duel_records',
  {
    player_id: 'text',
    opponents: 'text',
    won: 'int',
    lost: 'int',
    undecided: 'int',
    bonus_tenths: 'int',
    blind_hits: 'int',
    edge_mines: 'int',
    endgame_mines: 'int',
    safe_cell_tenths: 'int',
    chain_best: 'int',
    biggest_reveal: 'int',
  },
  {
    key: ['player_id', 'opponents'],
    merge: {
      won: 'sum',
      lost: 'sum',
      undecided: 'sum',
      bonus_tenths: 'sum',
      blind_hits: 'sum',
      edge_mines: 'sum',
      endgame_mines: 'sum',
      safe_cell_tenths: 'sum',
      chain_best: 'max',
      biggest_reveal: 'max',
    },
  },
);
