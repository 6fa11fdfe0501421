import { table, type Tables } from '../projections/table';

const ARM_COLUMNS = { game: 'text', population: 'text', rules_version: 'int' } as const;
const armKey = ['game', 'population', 'rules_version'] as const;

/**
 * A row for each player in an arm, or in a game without careers for each match. `match_id` is their latest there.
 * `line` packs the numbers that `LINE` places, and then for each counter its sum, times its scale, and how many
 * matches have it.
 */
export const armUnits = table(
  'arm_units',
  { ...ARM_COLUMNS, unit: 'text', match_id: 'text', line: 'text' },
  { key: [...armKey, 'unit'] },
);

export const LINE = {
  enteredAt: 0,
  /** Bit n is set if they played on the nth UTC day after they entered. */
  days: 1,
  levelsCleared: 2,
  matches: 3,
  counters: 4,
} as const;

/** Each player's first attempt at each level within their arm, whatever they had played before it. */
export const armAttempts = table(
  'arm_attempts',
  { ...ARM_COLUMNS, level: 'text', unit: 'text', match_id: 'text', entered_at: 'int', clean: 'int', stars: 'int' },
  { key: [...armKey, 'level', 'unit'] },
);

export type ArmTables = Tables<typeof armUnits | typeof armAttempts>;
