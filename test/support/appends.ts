import { randomUUID } from 'node:crypto';
import type { Append } from '#game/append';

export const newStream = () => `test-${randomUUID()}`;

/** An append of `size` events that belong to no game. */
export function appendTo(stream: string, revision: number, size = 1, data: object = {}): Append {
  const step = { matchId: stream, seq: revision, status: 'playing' as const, dueAt: null };
  return {
    stream,
    revision,
    at: 1_700_000_000_000 + revision,
    actor: 'ada',
    commandId: randomUUID(),
    digest: 'digest',
    events: Array.from({ length: size }, (_, index) => ({
      id: randomUUID(),
      version: 1,
      step,
      event: { type: 'Counted', index, ...data },
    })),
  };
}

/** As plain JSON, and without the position, which differs between logs. */
export const unplaced = (appends: readonly Append[]): Append[] =>
  JSON.parse(JSON.stringify(appends.map((append) => ({ ...append, position: undefined }))));
