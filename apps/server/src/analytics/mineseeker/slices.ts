import { z } from 'zod';
import { within } from '../filter';
import { slice, type SliceScope } from '../slice';
import { MEASURES, type MeasureName, type Schema } from './tables';

const bound = z.coerce.number().int().min(0).max(1e9);

export const measureSlice = slice(
  'measure',
  z.object({ name: z.enum(MEASURES), min: bound, max: bound.optional() }),
  ({ db, filter }: SliceScope<Schema>, { name, min, max }) => {
    const from = db.selectFrom('mineseeker_bonuses').select('match_id').where(within(filter)).where(name, '>=', min);
    return max === undefined ? from : from.where(name, '<=', max);
  },
);

/** The matches whose measure lies from `min` to `max`; by default, all that have it. */
export function matchesWith(name: MeasureName, min = 0, max?: number): string {
  return measureSlice.of({ name, min, max });
}
