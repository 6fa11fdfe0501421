import { SECOND } from '#game/time';
import { table, type Tables } from '../../projections/table';

/** A row for each UTC day (`dayOf`) on which a player played, with their first match of that day. Bots have none. */
export const playerDays = table(
  'player_days',
  {
    game: 'text',
    population: 'text',
    player_id: 'text',
    day: 'int',
    match_id: 'text',
    rules_version: 'int',
    rank: 'int',
  },
  {
    key: ['game', 'population', 'player_id', 'day'],
    owner: 'match_id',
    rank: 'rank',
    merge: { rank: 'min' },
    indexes: [['game', 'population', 'day']],
  },
);

/** In a game with levels: the attempt at a level that each player played last. It is empty until there is one. */
export const lastPlays = table(
  'last_plays',
  {
    game: 'text',
    population: 'text',
    player_id: 'text',
    match_id: 'text',
    level: 'text',
    board: 'text',
    /** Negated, since the lowest wins. */
    rank: 'int',
    /** When any play of theirs last arrived, at a level or not; for reported play, its time. */
    seen_at: 'int',
  },
  {
    key: ['game', 'population', 'player_id'],
    owner: 'match_id',
    rank: 'rank',
    merge: { rank: 'min', seen_at: 'max' },
  },
);

export type RetentionTables = Tables<typeof playerDays | typeof lastPlays>;

/** As many as a safe integer holds beside the seconds. */
const PLACES = 2 ** 21;

/** Orders plays by their second, and within it by `place`, so that the order in which streams arrive decides nothing. */
export function rankAt(time: number, place: number): number {
  return Math.floor(time / SECOND) * PLACES + (place % PLACES);
}
