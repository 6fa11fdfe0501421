import type { GameId } from '#engines/registry';
import type { Standing } from '#protocol/leaderboards';

export interface Ranking {
  /** What `score` is. */
  readonly measure: string;
  readonly method: string;
  readonly wayIn: string;
  readonly also: readonly { field: Exclude<keyof Standing, 'rank' | 'player' | 'score'>; label: string }[];
}

/** How each game that has a leaderboard ranks its players. */
export const RANKINGS = {
  mineseeker: {
    measure: 'Rating',
    method:
      'A Glicko-2 rating; the smaller its deviation, the surer it is. A match counts once both players have moved, and a lead over one opponent counts up to two wins.',
    wayIn: 'Play a match against another person to get a rating. Matches against bots are not rated.',
    also: [
      { field: 'deviation', label: 'Deviation' },
      { field: 'matches', label: 'Rated matches' },
    ],
  },
  collapse: {
    measure: 'Stars',
    method: 'The most stars, and then the fewest moves over all solved levels.',
    wayIn: 'Solve a level to be ranked.',
    also: [
      { field: 'moves', label: 'Moves' },
      { field: 'levels', label: 'Levels solved' },
    ],
  },
  wordplay: {
    measure: 'Lifetime coins',
    method: 'All the coins ever earned. Spending them costs no rank.',
    wayIn: 'Find a word to be ranked.',
    also: [{ field: 'levels', label: 'Levels solved' }],
  },
} satisfies Partial<Record<GameId, Ranking>>;

export type RankedGame = keyof typeof RANKINGS;
export const RANKED_GAMES = Object.keys(RANKINGS) as RankedGame[];
