import { isDeepStrictEqual } from 'node:util';
import type { CatalogEvent, RulesScheduled, ScheduleEnded } from '#game/catalog';
import { isRecord } from '#game/file-fields';
import type { Game } from '#game/game';
import { patchBetween } from '#game/merge-patch';
import { isoTime } from '#game/time';
import { candidateRules } from '../catalog/candidate';
import { rulesEvent } from '../catalog/catalog-writer';
import type { GameCatalog } from '../catalog/game-catalog';
import { openSchedules, outdatedLevel, type Schedule } from '../catalog/schedule';
import { CodedError } from '../errors';
import { LIMITS } from '../settings/limits';

// What a schedule appends to its game's catalog: when it is made, when it starts and when it ends.

export type Window = Pick<RulesScheduled, 'startsAt' | 'endsAt'>;

/** Null for a change that is made now and for good. A start that has passed is now. */
export function windowOf(given: { startsAt?: string | null; endsAt?: string | null }, now: number): Window | null {
  if (!given.startsAt && !given.endsAt) return null;
  const startsAt = Math.max(now, given.startsAt ? Date.parse(given.startsAt) : now);
  const endsAt = given.endsAt ? Date.parse(given.endsAt) : null;
  if (endsAt === null || endsAt > startsAt) return { startsAt, endsAt };
  const fault = endsAt <= now ? `has passed; it is now ${isoTime(now)}` : 'must be later than startsAt';
  throw new CodedError('invalid', 'invalid-schedule', `endsAt: ${fault}.`);
}

export function scheduleEvents(
  game: Game,
  catalog: GameCatalog,
  change: Omit<RulesScheduled, 'type' | 'id'>,
  now: number,
): CatalogEvent[] {
  const open = openSchedules(catalog);
  if (open.length >= LIMITS.openSchedules) {
    const detail = `${game.title} has ${open.length} changes scheduled, which is the most. Cancel one first.`;
    throw new CodedError('conflict', 'too-many-schedules', detail);
  }
  for (const other of open) refuseOverlap(change, other);
  const scheduled: RulesScheduled = { type: 'RulesScheduled', id: String(catalog.schedules.length + 1), ...change };
  return [scheduled, ...(change.startsAt <= now ? startEvents(game, catalog, scheduled) : [])];
}

/** Two changes of one value at one time could not both go back. One may start as another ends. */
function refuseOverlap(change: Window & { changes: object }, other: Schedule): void {
  const startsDuring = (one: Window, { startsAt, endsAt }: Window): boolean =>
    one.startsAt === startsAt || (one.startsAt > startsAt && one.startsAt < (endsAt ?? startsAt));
  const shared =
    (startsDuring(change, other) || startsDuring(other, change)) && sharedPath(change.changes, other.changes);
  if (!shared) return;
  const when = other.endsAt
    ? `from ${isoTime(other.startsAt)} to ${isoTime(other.endsAt)}`
    : `at ${isoTime(other.startsAt)}`;
  const detail = `${shared.join('.')} is already scheduled to change ${when}. Cancel that, or choose other times.`;
  throw new CodedError('conflict', 'schedule-overlap', detail);
}

/** Publishing the value that a schedule holds changes nothing, so its end cannot tell that the value is to stay. */
export function stillGoingBack(catalog: GameCatalog, changes: object): string[] {
  return openSchedules(catalog).flatMap((schedule) => {
    const path = schedule.status === 'active' && sharedPath(changes, schedule.changes, isDeepStrictEqual);
    if (!path) return [];
    return `${path.join('.')} has this value by a schedule, and still goes back at ${isoTime(schedule.endsAt ?? 0)}. To keep it, end that schedule and publish it again.`;
  });
}

/** The first value that both patches set, if they `clash` there. */
function sharedPath(
  one: unknown,
  other: unknown,
  clash: (one: unknown, other: unknown) => boolean = () => true,
): string[] | null {
  if (!isRecord(one) || !isRecord(other)) return clash(one, other) ? [] : null;
  for (const key of Object.keys(one)) {
    const rest = Object.hasOwn(other, key) && sharedPath(one[key], other[key], clash);
    if (rest) return [key, ...rest];
  }
  return null;
}

function startEvents(game: Game, catalog: GameCatalog, schedule: Omit<RulesScheduled, 'type'>): CatalogEvent[] {
  const { id, changes, note, prediction, endsAt } = schedule;
  const published = rulesEvent(catalog, candidateRules(game, catalog, changes), note, prediction);
  const done: CatalogEvent[] = endsAt === null ? [{ type: 'ScheduleEnded', id, ending: 'done' }] : [];
  return [published, { type: 'ScheduleStarted', id, version: published.version }, ...done];
}

/** Puts back what an active schedule changed. */
export function endEvents(
  game: Game,
  catalog: GameCatalog,
  schedule: Schedule,
  ending: 'done' | 'cancelled',
): CatalogEvent[] {
  const ended: ScheduleEnded = { type: 'ScheduleEnded', id: schedule.id, ending };
  const started = catalog.history[(schedule.startVersion ?? 0) - 1];
  if (!started) return [ended];
  const rules = putBack(catalog.history[started.base - 1]?.rules, started.rules, catalog.rules) as object;
  if (isDeepStrictEqual(rules, catalog.rules)) return [ended];
  return orFailure(schedule, () => {
    const checked = candidateRules(game, catalog, patchBetween(catalog.rules, rules));
    const published = rulesEvent(catalog, checked, schedule.note && `Ended: ${schedule.note}`);
    return [published, { ...ended, version: published.version }];
  });
}

/** Each value that is still as `after` had it becomes as `before` had it. */
function putBack(before: unknown, after: unknown, current: unknown): unknown {
  if (!isRecord(before) || !isRecord(after) || !isRecord(current)) {
    return isDeepStrictEqual(current, after) ? before : current;
  }
  const [was, set, is] = [
    new Map(Object.entries(before)),
    new Map(Object.entries(after)),
    new Map(Object.entries(current)),
  ];
  const values = [...new Set([...is.keys(), ...was.keys()])].map((key) => [
    key,
    putBack(was.get(key), set.get(key), is.get(key)),
  ]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** Other rules or levels may have changed since, so that its own are no longer valid. */
function orFailure({ id }: Schedule, plan: () => CatalogEvent[]): CatalogEvent[] {
  try {
    return plan();
  } catch (error) {
    if (!(error instanceof CodedError) || error.isServerFault) throw error;
    return [{ type: 'ScheduleEnded', id, ending: 'failed', reason: error.message }];
  }
}

function dueAt({ status, startsAt, endsAt }: Schedule): number {
  return status === 'upcoming' ? startsAt : (endsAt ?? startsAt);
}

/** The schedule whose time came first. At one time, an end goes before a start. */
export function firstDue(catalog: GameCatalog, now: number): Schedule | undefined {
  return openSchedules(catalog)
    .filter((schedule) => dueAt(schedule) <= now)
    .sort(
      (one, other) =>
        dueAt(one) - dueAt(other) || Number(one.status === 'upcoming') - Number(other.status === 'upcoming'),
    )[0];
}

export function dueEvents(game: Game, catalog: GameCatalog, schedule: Schedule, now: number): CatalogEvent[] {
  const { id, status, endsAt } = schedule;
  if (status === 'active') return endEvents(game, catalog, schedule, 'done');
  if (endsAt !== null && endsAt <= now) return [{ type: 'ScheduleEnded', id, ending: 'missed' }];
  const level = outdatedLevel(game, schedule, catalog.library);
  if (level === undefined) return orFailure(schedule, () => startEvents(game, catalog, schedule));
  const reason = `Level ${level} has been replaced or withdrawn since its par was scheduled.`;
  return [{ type: 'ScheduleEnded', id, ending: 'failed', reason }];
}
