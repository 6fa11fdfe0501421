import type { EventData, Position as LogPosition, RecordedEvent } from '@kurrent/kurrentdb-client';
import type { Append } from '#game/append';
import { envelopeSchema, toAppend, toEnvelopes, type Envelope } from '../envelope';
import type { LoggedAppend, Position } from '../event-store';
import { logged, unreadable } from '../packed';

/** KurrentDB has places of its own for an event's id, type and data. The rest of the envelope is its metadata. */
export function toEventData(append: Append): EventData[] {
  return toEnvelopes(append).map(({ id, type, data, ...rest }) => {
    const metadata = { ...rest, stream: undefined, revision: undefined };
    return { id, type, contentType: 'application/json', data, metadata };
  });
}

/** For an event that was read from `$all`, where each has one. */
export function positionOf({ position }: RecordedEvent): Position {
  return `${position?.commit}/${position?.prepare}`;
}

export function readPosition(position: Position): LogPosition {
  const [commit = '', prepare = ''] = position.split('/');
  return { commit: BigInt(commit), prepare: BigInt(prepare) };
}

export function comparePositions(a: Position, b: Position): number {
  const [first, second] = [readPosition(a), readPosition(b)];
  return Math.sign(Number(first.commit - second.commit || first.prepare - second.prepare));
}

/** Gathers events, which KurrentDB delivers one at a time, into whole appends. */
export class Gatherer {
  private envelopes: Envelope[] = [];

  constructor(private readonly prefix: string) {}

  /** Gives the append that this event ends, if any. An event that Kibitz did not write is an unreadable append. */
  add(record: RecordedEvent): Append | undefined {
    const { id, type, data, metadata, streamId } = record;
    const stream = streamId.slice(this.prefix.length);
    const revision = Number(record.revision);
    const parsed = envelopeSchema.safeParse({ ...(metadata as object), id, type, data, stream, revision });
    const envelopes = this.envelopes[0]?.stream === stream ? this.envelopes : [];
    this.envelopes = [];
    if (!parsed.success) {
      return unreadable(stream, revision - envelopes.length, envelopes.length + 1, record.created.getTime());
    }
    envelopes.push(parsed.data);
    if (parsed.data.endOfAppend) return toAppend(envelopes);
    this.envelopes = envelopes;
    return undefined;
  }

  /** The same for `$all`, where an append's position is its last event's. */
  addLogged(record: RecordedEvent | undefined): LoggedAppend | undefined {
    if (!record?.position || !record.streamId.startsWith(this.prefix)) return undefined;
    const append = this.add(record);
    return append && logged(append, positionOf(record));
  }
}
