import { sql } from 'kysely';
import { z } from 'zod';
import { population } from '#protocol/common';
import { slice, type SliceScope } from '../../analytics/slice';
import type { Tables } from '../../projections/table';
import { ACHIEVEMENT_IDS, featsNeeded } from './definitions';
import type { feats } from './tables';

/**
 * The match in which each player earned an achievement. It names the players' population itself, since a person can
 * earn one against a bot, in a match that counts as simulated.
 */
export const achievementSlice = slice(
  'achievement',
  z.object({ id: z.enum(ACHIEVEMENT_IDS), players: population }),
  ({ db }: SliceScope<Tables<typeof feats>>, { id, players }) => {
    const place = sql<number>`row_number() over (partition by player_id order by done_at, match_id)`;
    const done = db
      .selectFrom('feats')
      .select(['match_id', place.as('place')])
      .where('achievement', '=', id)
      .where('population', '=', players);
    return db.selectFrom(done.as('done')).select('match_id').where('place', '=', featsNeeded(id));
  },
);
