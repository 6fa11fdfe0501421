import { diffArrays } from 'diff';
import { isRecord } from '../file-fields';

// What a move did to a state. Changes are stored, so `applyChange` must read every one of them for ever.

type Path = readonly (string | number)[];
type Edit =
  | readonly [remove: Path]
  | readonly [set: Path, value: unknown]
  | readonly [splice: Path, start: number, removed: number, added: string | readonly unknown[]];
export type Change = readonly Edit[];

const MAX_DEPTH = 64;
/** A list with no more edits than this is not searched for items that have merely shifted. */
const FEW_EDITS = 4;
const MOST_SHIFTS = 32;
const SHORT_TEXT = 40;

export class NotJson extends TypeError {}

/** A copy of `value`, less the fields that are undefined. `path` names it, should it not be plain JSON. */
export function jsonCopy(value: unknown, path: Path): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  // JSON has no negative zero.
  if (typeof value === 'number' && Number.isFinite(value)) return value + 0;
  if (path.length > MAX_DEPTH) throw notJson(path.slice(0, 4), `nested over ${MAX_DEPTH} deep, or holds itself`);
  if (Array.isArray(value)) return [...(value as unknown[])].map((item, index) => jsonCopy(item, [...path, index]));
  if (!isPlain(value)) throw notJson(path, typeof value === 'object' ? `a ${value.constructor.name}` : kindOf(value));
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(fields.map(([name, field]) => [name, jsonCopy(field, [...path, name])]));
}

function kindOf(value: unknown): string {
  return typeof value === 'number' ? String(value) : value === undefined ? 'undefined' : `a ${typeof value}`;
}

function notJson(path: Path, what: string): NotJson {
  return new NotJson(`${path.join('.')} is ${what}, which is not JSON.`);
}

function isPlain(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function own(record: Record<string, unknown>, name: string): unknown {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

/** Whether two values would be the same JSON, whatever the order of their fields. */
export function sameJson(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (Array.isArray(one)) {
    return Array.isArray(other) && one.length === other.length && one.every((item, at) => sameJson(item, other[at]));
  }
  if (!isPlain(one) || !isPlain(other)) return false;
  for (const name in one) if (!sameJson(one[name], own(other, name))) return false;
  for (const name in other) if (other[name] !== undefined && !Object.hasOwn(one, name)) return false;
  return true;
}

/** Its size, and the time that it takes, follow what changed. Throws unless what is new in `after` is JSON. */
export function changeBetween(before: unknown, after: unknown, path: Path = []): Change {
  if (before === after) return [];
  if (Array.isArray(before) && Array.isArray(after)) return listChange(before, after, path);
  if (typeof before === 'string' && typeof after === 'string' && after.length > SHORT_TEXT) {
    return textChange(before, after, path);
  }
  if (!isPlain(before) || !isPlain(after)) return [[path, jsonCopy(after, ['state', ...path])]];
  const edits: Edit[] = [];
  for (const name in before) if (own(after, name) === undefined) edits.push([[...path, name]]);
  for (const name in after) {
    const [was, is] = [own(before, name), after[name]];
    if (was !== is && is !== undefined) edits.push(...changeBetween(was, is, [...path, name]));
  }
  return edits;
}

/** Where two sequences begin to differ, and where each ends once their common ending is left out. */
function differing(
  before: ArrayLike<unknown>,
  after: ArrayLike<unknown>,
): [start: number, end: number, newEnd: number] {
  let [start, end, newEnd] = [0, before.length, after.length];
  while (start < end && start < newEnd && sameJson(before[start], after[start])) start++;
  while (end > start && newEnd > start && sameJson(before[end - 1], after[newEnd - 1]))
    [end, newEnd] = [end - 1, newEnd - 1];
  return [start, end, newEnd];
}

function textChange(before: string, after: string, path: Path): Change {
  // Half of a surrogate pair is not text that every store can hold.
  if (/[\ud800-\udfff]/.test(after)) return [[path, after]];
  const [start, end, newEnd] = differing(before, after);
  if (end !== newEnd) return [[path, start, end - start, after.slice(start, newEnd)]];
  return overwrite(before.slice(start, end), after.slice(start, end), start, path);
}

/** Takes two pieces of one length, which stand at `offset` in their texts. */
function overwrite(before: string, after: string, offset: number, path: Path): Change {
  const [start, end] = differing(before, after);
  const whole: Change = [[path, offset + start, end - start, after.slice(start, end)]];
  if (end - start <= SHORT_TEXT) return whole;
  const middle = (start + end) >> 1;
  const half = (from: number, to: number): Change =>
    overwrite(before.slice(from, to), after.slice(from, to), offset + from, path);
  return shortest([whole, [...half(start, middle), ...half(middle, end)]]);
}

function listChange(before: readonly unknown[], after: readonly unknown[], path: Path): Change {
  const [start, end, newEnd] = differing(before, after);
  const splice = (at: number, removed: number, count: number): Edit => {
    const added: unknown[] = [];
    for (let index = at; index < at + count; index++) added.push(jsonCopy(after[index], ['state', ...path, index]));
    return [path, at, removed, added];
  };
  const shared = Math.min(end, newEnd);
  const inPlace: Edit[] = [];
  for (let at = start; at < shared; at++) {
    if (before[at] !== after[at])
      for (const edit of changeBetween(before[at], after[at], [...path, at])) inPlace.push(edit);
  }
  if (end !== newEnd) inPlace.push(splice(shared, end - shared, newEnd - shared));
  if (inPlace.length <= FEW_EDITS) return inPlace;

  const options = { comparator: sameJson, maxEditLength: MOST_SHIFTS };
  let at = start;
  const shifted = diffArrays(before.slice(start, end), after.slice(start, newEnd), options)?.flatMap(
    ({ added, removed, count }): Edit[] => {
      if (removed) return [splice(at, count, 0)];
      at += count;
      return added ? [splice(at - count, 0, count)] : [];
    },
  );
  return shortest([inPlace, [splice(start, end - start, newEnd - start)], ...(shifted ? [shifted] : [])]);
}

function shortest(changes: readonly Change[]): Change {
  const lengths = changes.map((change) => JSON.stringify(change).length);
  return changes[lengths.indexOf(Math.min(...lengths))] ?? [];
}

/** Leaves `state` as it is, and shares with it all that the change does not touch. */
export function applyChange(state: unknown, change: Change): unknown {
  let changed = state;
  for (const edit of change) changed = applyEdit(changed, edit, 0);
  return changed;
}

function applyEdit(value: unknown, edit: Edit, depth: number): unknown {
  const step = edit[0][depth];
  if (typeof step === 'number') {
    const list = [...(value as unknown[])];
    list[step] = applyEdit(list[step], edit, depth + 1);
    return list;
  }
  if (step !== undefined) {
    const record = value as Record<string, unknown>;
    const field = applyEdit(record[step], edit, depth + 1);
    if (field !== undefined) return { ...record, [step]: field };
    return Object.fromEntries(Object.entries(record).filter(([name]) => name !== step));
  }
  if (edit.length !== 4) return edit[1];
  const [, start, removed, added] = edit;
  if (typeof value === 'string') return value.slice(0, start) + (added as string) + value.slice(start + removed);
  // Node 20 slices a frozen list over ten times as slowly as it copies one.
  const list = [...(value as unknown[])];
  return list.slice(0, start).concat(added, list.slice(start + removed));
}

/** Makes a mutation throw. It stops at what is frozen already, so after a move it costs only what changed. */
export function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  for (const part of Object.values(Object.freeze(value))) deepFreeze(part);
  return value;
}
