import { z } from 'zod';
import type { Append, RecordedEvent, StepMark } from '#game/append';

const count = z.int().nonnegative();

/** One event as it leaves Kibitz: a line of an export, a Kafka message, an event in KurrentDB. */
export const envelopeSchema = z
  .object({
    id: z.guid(),
    stream: z.string().regex(/^[a-z][a-z0-9]*-[\w.-]{1,200}$/, 'expected a stream name'),
    revision: count,
    type: z.string().regex(/^[A-Za-z]\w{0,99}$/, 'expected an event type'),
    schemaVersion: count,
    at: count,
    actor: z.string(),
    commandId: z.string(),
    digest: z.string(),
    endOfAppend: z.boolean(),
    matchId: z.string().nullable(),
    seq: count.nullable(),
    status: z.enum(['waiting', 'playing', 'finished']).nullable(),
    dueAt: z.number().nullable(),
    turnTo: z.array(z.string()).readonly().optional(),
    fingerprint: z.string().max(40).optional(),
    claimedAt: count.nullable().optional(),
    experiment: z.string().max(40).optional(),
    data: z.custom<Record<string, unknown>>(
      (data) => typeof data === 'object' && data !== null && !Array.isArray(data) && !Object.hasOwn(data, 'type'),
      'expected an object without a type',
    ),
  })
  .refine(
    ({ matchId, seq, status }) => (matchId === null) === (seq === null) && (matchId === null) === (status === null),
    { path: ['matchId'], error: 'matchId, seq and status go together' },
  );

export type Envelope = z.infer<typeof envelopeSchema>;

export function toEnvelopes({ stream, revision, at, actor, commandId, digest, events }: Append): Envelope[] {
  return events.map(({ id, version, step, event: { type, ...data } }, index) => ({
    id,
    stream,
    revision: revision + index,
    type,
    schemaVersion: version,
    at,
    actor,
    commandId,
    digest,
    endOfAppend: index === events.length - 1,
    matchId: step?.matchId ?? null,
    seq: step?.seq ?? null,
    status: step?.status ?? null,
    dueAt: step?.dueAt ?? null,
    turnTo: step?.turnTo,
    fingerprint: step?.fingerprint,
    claimedAt: step?.claimedAt,
    experiment: step?.experiment,
    data,
  }));
}

/** Takes the envelopes of exactly one append, in order. */
export function toAppend(envelopes: readonly Envelope[]): Append {
  const [first] = envelopes;
  if (!first) throw new RangeError('An append holds at least one event.');
  const events = envelopes.map((envelope): RecordedEvent => {
    const { id, type, schemaVersion, data } = envelope;
    return { id, version: schemaVersion, step: stepOf(envelope), event: { type, ...data } };
  });
  const { stream, revision, at, actor, commandId, digest } = first;
  return { stream, revision, at, actor, commandId, digest, events };
}

function stepOf(envelope: Envelope): StepMark | null {
  const { matchId, seq, status, dueAt, turnTo, fingerprint, claimedAt, experiment } = envelope;
  return matchId === null || seq === null || status === null
    ? null
    : { matchId, seq, status, dueAt, turnTo, fingerprint, claimedAt, experiment };
}

/** Whether `next` is the event after `previous` in one append. */
export function continuesAppend(previous: Envelope, next: Envelope): boolean {
  return (
    !previous.endOfAppend &&
    next.stream === previous.stream &&
    next.revision === previous.revision + 1 &&
    next.at === previous.at &&
    next.actor === previous.actor &&
    next.commandId === previous.commandId &&
    next.digest === previous.digest
  );
}
