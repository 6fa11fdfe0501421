import type { Append, GameEvent, MatchStatus, RecordedEvent, StepMark } from '#game/append';
import { AppendTooLarge, MAX_APPEND_BYTES, type LoggedAppend } from './event-store';

type PackedStep = [
  matchId: string,
  seq: number,
  status: MatchStatus,
  dueAt: number | null,
  turnTo?: readonly string[] | null,
  fingerprint?: string | null,
  /** False holds the place of none, since null is a value. */
  claimedAt?: number | null | false,
  experiment?: string,
];
type PackedEvent = [id: string, version: number, stepIndex: number | null, event: GameEvent];

/** The `body` column of the SQL logs. JSON carries any string; a text column mangles NUL and lone surrogates. */
type Body = [actor: string, commandId: string, digest: string, steps: PackedStep[], events: PackedEvent[]];

export type NewRow = readonly [stream: string, revision: number, nextRevision: number, at: number, body: string];
export type Row = [position: number, ...NewRow];

export const ROW_COLUMNS = 'position, stream, revision, next_revision, at, body';

/** Stands in, for readers of the whole log, for each event of a damaged row. No game can fold it. */
export const UNREADABLE = 'Unreadable';

/** Counted for each event, so that what one adapter accepts also fits those that store an envelope per event. */
const ENVELOPE_BYTES = 400;

/** No append that starts before a revision ends after this one. The logs' index is on where appends end. */
export function lastEnd(before: number | undefined): number {
  return before === undefined ? Number.MAX_SAFE_INTEGER : before + Math.ceil(MAX_APPEND_BYTES / ENVELOPE_BYTES);
}

/** Throws `AppendTooLarge`. */
export function packBody(append: Append): string {
  const { stream, events } = append;
  if (events.length === 0) throw new RangeError(`An append to ${stream} holds no events.`);
  const body = bodyOf(append);
  const bytes = bytesOf(append, body);
  if (bytes > MAX_APPEND_BYTES) {
    throw new AppendTooLarge(`An append of ${bytes} bytes to ${stream} is over the limit of ${MAX_APPEND_BYTES}.`);
  }
  return body;
}

/** What an append counts towards `MAX_APPEND_BYTES`. */
export function bytesOf(append: Append, body = bodyOf(append)): number {
  return Buffer.byteLength(body) + append.events.length * ENVELOPE_BYTES;
}

function bodyOf({ actor, commandId, digest, events }: Append): string {
  const marks: StepMark[] = [];
  const packed = events.map(({ id, version, step, event }): PackedEvent => {
    if (!step) return [id, version, null, event];
    const known = marks.findLastIndex((mark) => sameStep(mark, step));
    return [id, version, known < 0 ? marks.push(step) - 1 : known, event];
  });
  return JSON.stringify([actor, commandId, digest, marks.map(packStep), packed] satisfies Body);
}

function packStep({ matchId, seq, status, dueAt, turnTo, fingerprint, claimedAt, experiment }: StepMark): PackedStep {
  if (experiment !== undefined) {
    const claimed = claimedAt === undefined ? false : claimedAt;
    return [matchId, seq, status, dueAt, turnTo ?? null, fingerprint ?? null, claimed, experiment];
  }
  if (claimedAt !== undefined) return [matchId, seq, status, dueAt, turnTo ?? null, fingerprint ?? null, claimedAt];
  if (fingerprint) return [matchId, seq, status, dueAt, turnTo ?? null, fingerprint];
  return turnTo ? [matchId, seq, status, dueAt, turnTo] : [matchId, seq, status, dueAt];
}

function unpackStep([matchId, seq, status, dueAt, turnTo, fingerprint, claimedAt, experiment]: PackedStep): StepMark {
  return {
    matchId,
    seq,
    status,
    dueAt,
    turnTo: turnTo ?? undefined,
    fingerprint: fingerprint ?? undefined,
    claimedAt: claimedAt === false ? undefined : claimedAt,
    experiment,
  };
}

function sameStep(a: StepMark, b: StepMark): boolean {
  return a.seq === b.seq && a.matchId === b.matchId && a.status === b.status && a.dueAt === b.dueAt;
}

export function unpackRow([, stream, revision, , at, body]: Row): Append {
  try {
    const [actor, commandId, digest, steps, packed] = JSON.parse(body) as Body;
    const marks = steps.map(unpackStep);
    const events = packed.map(([id, version, stepIndex, event]): RecordedEvent => {
      return { id, version, step: stepIndex === null ? null : (marks[stepIndex] ?? null), event };
    });
    return { stream, revision, at, actor, commandId, digest, events };
  } catch (cause) {
    throw new Error(`The log is damaged at revision ${revision} of ${stream}.`, { cause });
  }
}

/** A damaged row must harm its own stream only, so it does not stop those who follow the whole log. */
export function unpackLoggedRow(row: Row): LoggedAppend {
  const [position, stream, revision, nextRevision, at] = row;
  try {
    return logged(unpackRow(row), String(position));
  } catch {
    return logged(unreadable(stream, revision, nextRevision - revision, at), String(position));
  }
}

export function unreadable(stream: string, revision: number, length: number, at: number): Append {
  const events = Array.from({ length }, () => ({ id: '', version: 0, step: null, event: { type: UNREADABLE } }));
  return { stream, revision, at, actor: 'system', commandId: '', digest: '', events };
}

export function isUnreadable({ events }: Append): boolean {
  return events[0]?.event.type === UNREADABLE;
}

export function logged(append: Append, position: string): LoggedAppend {
  const { stream, revision, at, actor, commandId, digest, events } = append;
  return { stream, revision, at, actor, commandId, digest, events, position };
}
