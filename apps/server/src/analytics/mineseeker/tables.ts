import type { BonusType } from '#engines/mineseeker/scoring';
import type { MineSeekerTypes } from '#engines/mineseeker/types';
import { table, type Tables } from '../../projections/table';
import type { Inquiry } from '../game-analytics';

/** Stands for a measure that a match lacks, such as the winner's points when nobody won. */
export const NONE = -1;

/** Both players together, unless named. Points are in tenths, and `outcome` indexes `OUTCOMES`. */
const measures = {
  points: 'int',
  blind_points: 'int',
  edge_points: 'int',
  endgame_points: 'int',
  safe_points: 'int',
  blind_hits: 'int',
  edge_mines: 'int',
  best_chain: 'int',
  biggest_reveal: 'int',
  /** The mines left before the last one that was clicked. */
  fewest_left: 'int',
  winner_points: 'int',
  loser_points: 'int',
  loser_scored_more: 'int',
  starter_won: 'int',
  bombs: 'int',
  outcome: 'int',
} as const;

export type MeasureName = keyof typeof measures;
export const MEASURES = Object.keys(measures) as MeasureName[];

export const POINTS_OF: Readonly<Record<BonusType, MeasureName>> = {
  blindHit: 'blind_points',
  edgeMine: 'edge_points',
  endgameMine: 'endgame_points',
  safeCell: 'safe_points',
};

const placing = { population: 'text', started_at: 'int', match_id: 'text', rules_version: 'int' } as const;
const key = ['population', 'started_at', 'match_id'] as const;

/**
 * A row for each match that was played and has ended, however it ended. Slices read the measures' columns. Charts
 * read `line`, which packs them all: joining one column is many times faster than grouping by each in turn.
 */
export const bonusRows = table('mineseeker_bonuses', { ...placing, line: 'text', ...measures }, { key });

/** The same matches, each with the `Fact` of every click, with commas. */
export const factRows = table('mineseeker_facts', { ...placing, facts: 'text' }, { key });

export type Schema = Tables<typeof bonusRows | typeof factRows>;
export type MineInquiry = Inquiry<MineSeekerTypes, Schema>;
