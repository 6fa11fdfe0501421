import { isBot, populationOf } from '../../players/built-in';
import type { Rows } from '../../projections/projection';
import { table } from '../../projections/table';
import { ACHIEVEMENTS, type AchievementId } from './definitions';

/**
 * Each time that a player did what an achievement asks. Which time was the first, or the tenth, is read off in key
 * order, so it does not depend on the order in which streams were projected. `match_id` is empty outside a match.
 */
export const feats = table(
  'feats',
  { player_id: 'text', achievement: 'text', done_at: 'int', match_id: 'text', population: 'text' },
  { key: ['player_id', 'achievement', 'done_at', 'match_id'], indexes: [['done_at']] },
);

/** The nearest that a player has come to a goal. */
export const nearestMisses = table(
  'nearest_misses',
  { player_id: 'text', achievement: 'text', best: 'int' },
  { key: ['player_id', 'achievement'], merge: { best: 'max' } },
);

/** Notes that the player reached `value` towards the achievement; by default, that they did what it asks. */
export type Credit = (achievement: AchievementId, value?: number) => void;

export function creditTo(rows: Rows, playerId: string | null, at: number, matchId: string | null): Credit {
  return (achievement, value = Infinity) => {
    if (playerId === null || isBot(playerId)) return;
    const key = { player_id: playerId, achievement };
    if (value < ACHIEVEMENTS[achievement].goal) rows.put(nearestMisses, { ...key, best: value });
    else rows.put(feats, { ...key, done_at: at, match_id: matchId ?? '', population: populationOf(playerId) });
  };
}
