import type { Level } from '#engines/collapse/level';
import type { CollapseTypes } from '#engines/collapse/types';
import type { AttemptTables } from '../../analytics/difficulty/attempts';
import type { Inquiry, LevelCard } from '../../analytics/game-analytics';
import { table, type Tables } from '../../projections/table';

/** Every attempt. Stored by player, so that a player's stars add up in one pass. */
export const collapseAttempts = table(
  'collapse_attempts',
  {
    population: 'text',
    player_id: 'text',
    level: 'text',
    match_id: 'text',
    world: 'int',
    rules_version: 'int',
    started_at: 'int',
    /** See `encodeResult`. */
    result: 'text',
    /** 0 unless it was solved. */
    stars: 'int',
    /** Merges of each colour, undone ones included. */
    purple: 'int',
    orange: 'int',
    green: 'int',
  },
  { key: ['population', 'player_id', 'match_id'] },
);

/** The distinct pushes of each first attempt, in order, each between spaces: see `encodePush`. */
export const collapseLines = table(
  'collapse_lines',
  { population: 'text', level: 'text', board: 'text', player_id: 'text', match_id: 'text', pushes: 'text' },
  { key: ['population', 'level', 'board', 'player_id'], owner: 'match_id', merge: { pushes: 'owned' } },
);

export type CollapseTables = Tables<typeof collapseAttempts | typeof collapseLines> & AttemptTables;

export interface CollapseCard extends LevelCard {
  readonly optimum: number;
  readonly content: Level;
}

export type CollapseInquiry = Inquiry<CollapseTypes, CollapseTables, CollapseCard>;
