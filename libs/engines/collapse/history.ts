import type { Move } from './board';
import type { PublicEvent } from './events';

/** The push that a step's events record, if any. */
export function moveIn([event]: readonly PublicEvent[]): Move | null {
  return event?.type === 'BlockSlid' ? { ...event.from, direction: event.direction } : null;
}

/** The `seq` of each push that was later taken back. */
export function undoneSteps(steps: readonly { seq: number; events: readonly PublicEvent[] }[]): Set<number> {
  const standing: number[] = [];
  const undone = new Set<number>();
  for (const { seq, events } of steps) {
    if (moveIn(events)) standing.push(seq);
    else if (events[0]?.type === 'MoveUndone') undone.add(standing.pop() ?? seq);
  }
  return undone;
}
