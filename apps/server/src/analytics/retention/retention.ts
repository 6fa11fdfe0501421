import type { Kysely } from 'kysely';
import { share } from '#analytics/index';
import type { Cohort, CohortSpan, RetentionDay } from '#protocol/retention';
import { query } from '../../projections/query';
import { dayOf } from '../played-at';
import { contextOf, type Question } from '../question';
import { dateOf, daysOf, lastKnownDay, readDays } from './days';
import { returnedSlice } from './slices';
import type { RetentionTables } from './tables';

const WEEK = 7;
/** 1 January 1970 was a Thursday. */
const MONDAY_TO_THURSDAY = 3;

/** Those who first played on one day, and how many of them played on each day from that one on. */
interface Starters {
  readonly began: number;
  readonly played: readonly number[];
}

/** The earliest first. */
function countStarters(players: readonly number[][], lastDay: number): Starters[] {
  const byStart = new Map<number, number[]>();
  for (const days of players) {
    const began = Math.min(...days);
    const played = byStart.get(began) ?? Array<number>(lastDay + 1).fill(0);
    byStart.set(began, played);
    for (const day of days) if (day - began <= lastDay) played[day - began] = (played[day - began] ?? 0) + 1;
  }
  return Array.from(byStart, ([began, played]) => ({ began, played })).sort((one, other) => one.began - other.began);
}

function playedOn(day: number, starters: readonly Starters[]): number {
  return starters.reduce((sum, { played }) => sum + (played[day] ?? 0), 0);
}

function sliceOf(day: number, starters: readonly Starters[]): string {
  return returnedSlice.of({ first: starters[0]?.began, last: starters.at(-1)?.began ?? 0, day });
}

function curveOf(starters: readonly Starters[], lastDay: number, lastKnown: number): RetentionDay[] {
  return Array.from({ length: lastDay + 1 }, (_, day) => {
    const over = starters.filter(({ began }) => began + day <= lastKnown);
    const [players, returned] = [playedOn(0, over), playedOn(day, over)];
    const { value: rate, low, high } = share(returned, players);
    return { day, players, returned, rate, low, high, slice: sliceOf(day, over) };
  });
}

function cohortsOf(starters: readonly Starters[], span: CohortSpan, lastDay: number, lastKnown: number): Cohort[] {
  const cohorts = new Map<number, Starters[]>();
  for (const each of starters) {
    const start = span === 'day' ? each.began : each.began - ((each.began + MONDAY_TO_THURSDAY) % WEEK);
    cohorts.set(start, [...(cohorts.get(start) ?? []), each]);
  }
  return Array.from(cohorts, ([start, members]) => ({
    date: dateOf(start),
    players: playedOn(0, members),
    slice: sliceOf(0, members),
    days: curveOf(members, lastDay, lastKnown).filter(({ players }) => players > 0),
  }));
}

/** The filter chooses players by their first play. Their returns count whenever they were, and under any rules. */
export const retentionQuery = query(
  async (db: Kysely<RetentionTables>, question: Question & { days: number; cohort: CohortSpan }) => {
    const context = contextOf(db, question);
    const { days, cohort, filter, now } = question;
    const { first, last = Infinity } = daysOf(filter);
    const starters = countStarters(await readDays(context, { first, last: Math.min(last, dayOf(now)) }), days);
    const lastKnown = await lastKnownDay(context);
    return { days: curveOf(starters, days, lastKnown), cohorts: cohortsOf(starters, cohort, days, lastKnown) };
  },
);
