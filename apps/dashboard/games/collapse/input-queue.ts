import { useEffect, useRef, useState } from 'react';
import type { View } from '#engines/collapse/advance';
import type { Block, Direction } from '#engines/collapse/board';
import { push } from '#engines/collapse/push';
import { prefersReducedMotion } from '@/browser/motion';
import { pause } from '@/browser/timers';
import type { LiveMatch } from '@/data/live-match';
import { soundBlocked, soundPush, soundUndo } from './sounds';
import { pushMs } from './transition';

/** A push names its block, not its cell: the block may have moved or merged by the time that its turn comes. */
export type Input = { type: 'push'; blockId: number; direction: Direction } | { type: 'undo' | 'hint' | 'quit' };

const MOST_WAITING = 8;
const UNDO_MS = 90;

function animationsEnd(ms: number): Promise<void> {
  return pause(prefersReducedMotion() ? 0 : ms);
}

/** Sends input in order, each once the one before has been answered and has played out on the board. */
export function useInputQueue(live: LiveMatch<'collapse'>): { enqueue: (input: Input) => void; busy: boolean } {
  const [busy, setBusy] = useState(false);
  const waiting = useRef<Input[]>([]);
  const mergedInto = useRef(new Map<number, number>());
  const latest = useRef<{ seq: number; view: View }>(live.match);
  useEffect(() => {
    if (live.match.seq >= latest.current.seq) latest.current = live.match;
  }, [live.match]);

  /** False when the server refused, so that what was queued behind no longer makes sense. */
  async function perform(input: Input): Promise<boolean> {
    const { view } = latest.current;
    if (view.outcome) return false;
    if (input.type === 'undo' && view.moves === 0) return true;
    if (input.type === 'hint' && view.hintsLeft === 0) return true;
    if (input.type !== 'push') {
      const answer = await live.act({ type: input.type });
      if (!answer) return false;
      latest.current = answer;
      if (input.type === 'undo') {
        soundUndo();
        await animationsEnd(UNDO_MS);
      }
      return true;
    }

    const { blockId, direction } = input;
    const withId = (wanted?: number): Block | undefined => view.blocks.find(({ id }) => id === wanted);
    const block = withId(blockId) ?? withId(mergedInto.current.get(blockId));
    const events = block && push(view, { ...block, direction });
    if (!block || !events) {
      soundBlocked();
      return true;
    }
    const answer = await live.act({ type: 'push', x: block.x, y: block.y, direction });
    if (!answer) return false;
    latest.current = answer;
    const collision = events[1];
    if (collision?.type === 'BlocksMerged') {
      for (const id of collision.blockIds) mergedInto.current.set(id, collision.blockId);
    }
    soundPush(events);
    await animationsEnd(pushMs(events));
    return true;
  }

  async function drain(): Promise<void> {
    setBusy(true);
    for (let input; (input = waiting.current[0]);) {
      if (await perform(input)) waiting.current.shift();
      else waiting.current = [];
    }
    setBusy(false);
  }

  const enqueue = (input: Input): void => {
    if (waiting.current.length >= MOST_WAITING) return;
    // On a slow line, an impatient second press must not spend a second hint.
    if (input.type === 'hint' && waiting.current.some(({ type }) => type === 'hint')) return;
    if (waiting.current.push(input) === 1) void drain();
  };
  return { enqueue, busy };
}
