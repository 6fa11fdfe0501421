import type { Append } from '#game/append';
import { continuesAppend, envelopeSchema, toAppend, toEnvelopes, type Envelope } from '../store/envelope';
import { isUnreadable } from '../store/packed';

/** One event. The key keeps a stream's events on one partition, and so in order. */
export interface Message {
  readonly key: string;
  readonly value: string;
}

/** Half of what a broker takes in one batch by default. */
const SEND_BYTES = 512 * 1024;

/** Splits only between appends: Kafka stores and delivers the messages of one send and partition together. */
export function toSends(appends: readonly Append[]): Message[][] {
  const sends: Message[][] = [];
  let room = 0;
  for (const append of appends) {
    if (isUnreadable(append)) continue;
    const messages = toEnvelopes(append).map((envelope) => ({ key: append.stream, value: JSON.stringify(envelope) }));
    const bytes = messages.reduce((sum, { key, value }) => sum + key.length + Buffer.byteLength(value), 0);
    if (bytes > room) {
      sends.push([]);
      room = SEND_BYTES;
    }
    sends.at(-1)?.push(...messages);
    room -= bytes;
  }
  return sends;
}

/** The appends in a run of one partition's messages, and how many messages made up none. */
export function fromValues(values: readonly string[]): { appends: Append[]; skipped: number } {
  const appends: Append[] = [];
  let skipped = values.length;
  let run: Envelope[] = [];
  for (const value of values) {
    const envelope = parse(value);
    if (!envelope) continue;
    const previous = run.at(-1);
    if (previous && continuesAppend(previous, envelope)) run.push(envelope);
    else run = [envelope];
    if (!envelope.endOfAppend) continue;
    appends.push(toAppend(run));
    skipped -= run.length;
  }
  return { appends, skipped };
}

function parse(value: string): Envelope | undefined {
  try {
    return envelopeSchema.parse(JSON.parse(value));
  } catch {
    return undefined;
  }
}
