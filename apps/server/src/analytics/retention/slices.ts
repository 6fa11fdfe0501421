import { sql } from 'kysely';
import { z } from 'zod';
import { slice } from '../slice';
import { daysPlayed, playersWhoBegan, type DayScope } from './days';

const whole = z.coerce.number().int().min(0).max(1_000_000);

/** The players who began between two days and played `day` days later, each by their first match of that day. */
export const returnedSlice = slice(
  'returned',
  z.object({ first: whole.optional(), last: whole, day: whole }),
  (scope: DayScope, { day, ...began }) => {
    const due = playersWhoBegan(scope, began).select(['player_id', sql`min(day) + ${day}`.as('day')]);
    return daysPlayed(scope)
      .select('match_id')
      .where(sql<boolean>`(player_id, day) in ${due}`);
  },
  { ofPlayers: true },
);

/** The players of one day, or those of them who had played before, each by their first match of it. */
export const activeSlice = slice(
  'active',
  z.object({ day: whole, group: z.enum(['all', 'returning']) }),
  (scope: DayScope, { day, group }) => {
    const players = playersWhoBegan(scope, { last: group === 'returning' ? day - 1 : day }).select('player_id');
    return daysPlayed(scope).select('match_id').where('day', '=', day).where('player_id', 'in', players);
  },
  { ofPlayers: true },
);
