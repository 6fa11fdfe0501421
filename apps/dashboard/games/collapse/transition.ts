import { boardKey, type Board } from '#engines/collapse/board';
import type { PublicEvent, PushEvents } from '#engines/collapse/events';
import { boardAfter, legalPushes } from '#engines/collapse/push';

/** One push, played or taken back. */
export interface Transition {
  readonly events: PushEvents;
  readonly backwards: boolean;
}

/** Swell, burst and spring, as board.module.css times them. */
const MERGE_MS = 350;
const CANCEL_MS = 200;

export function slideMs([{ from, to }]: PushEvents): number {
  const cells = Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
  return cells === 0 ? 0 : 60 + 25 * cells;
}

export function pushMs(events: PushEvents): number {
  const collision = events[1]?.type;
  return slideMs(events) + (collision ? { BlocksMerged: MERGE_MS, BlocksCancelled: CANCEL_MS }[collision] : 0);
}

/** The block that a step moved, or moved back. */
export function moverIn([event]: readonly PublicEvent[]): number | undefined {
  if (event?.type === 'BlockSlid') return event.blockId;
  return event?.type === 'MoveUndone' ? event.restored[0]?.id : undefined;
}

/**
 * The one push that links two boards, either way round; null when they are further apart. Working from the boards
 * lets play, undo, a replay in both directions and the best line share one animation.
 * Either of two blocks could have cancelled the other, which `mover` settles.
 */
export function transitionBetween(before: Board, after: Board, mover: number | undefined): Transition | null {
  const links = (from: Board, to: Board, backwards: boolean): Transition[] =>
    legalPushes(from)
      .filter(({ events }) => boardKey(boardAfter(from, events)) === boardKey(to))
      .map(({ events }) => ({ events, backwards }));
  const found = [...links(before, after, false), ...links(after, before, true)];
  return found.find(({ events }) => events[0].blockId === mover) ?? found[0] ?? null;
}
