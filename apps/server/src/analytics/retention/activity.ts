import type { Kysely } from 'kysely';
import type { DailyActivity } from '#protocol/retention';
import { query } from '../../projections/query';
import { dayOf } from '../played-at';
import { contextOf, type Question } from '../question';
import { dateOf, daysOf, lastKnownDay, readDays } from './days';
import { activeSlice, returnedSlice } from './slices';
import type { RetentionTables } from './tables';

/** The period chooses the dates, and never who is new. A day that is unknown, or before any play, has no item. */
export const activityQuery = query(async (db: Kysely<RetentionTables>, question: Question) => {
  const context = contextOf(db, question);
  const [active, began] = [new Map<number, number>(), new Map<number, number>()];
  for (const days of await readDays(context)) {
    const first = Math.min(...days);
    began.set(first, (began.get(first) ?? 0) + 1);
    for (const day of days) active.set(day, (active.get(day) ?? 0) + 1);
  }
  const today = dayOf(question.now);
  const { first = 0, last = today } = daysOf(question.filter);
  const end = Math.min(last, active.has(today) ? today : await lastKnownDay(context));
  const items: DailyActivity[] = [];
  for (let day = Math.max(first, Math.min(...began.keys())); day <= end; day++) {
    items.push({
      date: dateOf(day),
      active: active.get(day) ?? 0,
      new: began.get(day) ?? 0,
      finished: day < today,
      slice: activeSlice.of({ day, group: 'all' }),
      newSlice: returnedSlice.of({ first: day, last: day, day: 0 }),
      returningSlice: activeSlice.of({ day, group: 'returning' }),
    });
  }
  return { items };
});
