import type { SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import type { CounterRange } from '#game/counters';
import { within } from '../filter';
import { packedNumber } from '../packed';
import { slice, type SliceScope } from '../slice';
import { counterNamed, type CounterTables } from './counters';

export type CounterRows = SelectQueryBuilder<CounterTables, 'match_counters', object>;

export function countersWithin({
  db,
  game,
  filter,
}: Pick<SliceScope<CounterTables>, 'db' | 'game' | 'filter'>): CounterRows {
  return db.selectFrom('match_counters').where('game', '=', game.id).where(within(filter));
}

/** A query of the ids of the matches in a range, whose bounds are as stored: times the counter's scale. */
export function selectRange(scope: SliceScope<CounterTables>, { counter, min, max }: CounterRange): CounterRows {
  const value = packedNumber('line', counterNamed(scope.game, counter).index, scope.dialect);
  const matches = countersWithin(scope).select('match_id');
  return max === undefined ? matches.where(value, '>=', min) : matches.where((row) => row.between(value, min, max));
}

const bound = z.coerce.number().int().min(0).max(1e9);

export const counterSlice = slice(
  'measure',
  z.object({ name: z.string(), min: bound, max: bound.optional() }),
  (scope: SliceScope<CounterTables>, { name, min, max }) => selectRange(scope, { counter: name, min, max }),
);

/** The matches whose counter, as stored, lies from `min` to `max`; by default, all that have it. */
export function matchesWith(name: string, min = 0, max?: number): string {
  return counterSlice.of({ name, min, max });
}
