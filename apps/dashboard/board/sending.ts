import { useRef, useState } from 'react';
import type { AnyMove } from '#game/kit/shapes';
import { KibitzError } from '#protocol/client/error';
import type { CommandAnswer } from '#protocol/matches';
import { ignoreSecondClick } from '@/ui/double-click';
import { messageOf } from '@/ui/format';
import { toast } from '@/ui/toast';
import type { Send } from './move-controls';

type SendCommand = (command: AnyMove) => Promise<Pick<CommandAnswer, 'status'>>;

const MOST_WAITING = 200;

/**
 * For solo play: moves go in order, each once the one before has been answered, so that none of a run of key presses is
 * lost. A refusal is as common as a wall, so it is given as `refusal`, for the page to say quietly.
 */
export function useMoveQueue(sendCommand: SendCommand): { send: Send; refusal: string | null } {
  const [refusal, setRefusal] = useState<string | null>(null);
  const waiting = useRef<{ move: AnyMove; resolve: (accepted: boolean) => void }[]>([]);

  async function drain(): Promise<void> {
    for (let next; (next = waiting.current[0]);) {
      let goesOn: boolean;
      try {
        goesOn = (await sendCommand(next.move)).status !== 'finished';
        setRefusal(null);
        next.resolve(true);
      } catch (error) {
        goesOn = error instanceof KibitzError && [400, 409, 422].includes(error.status);
        if (goesOn) setRefusal(messageOf(error));
        else toast.error(error);
      }
      for (const { resolve } of waiting.current.splice(0, goesOn ? 1 : MOST_WAITING)) resolve(false);
    }
  }

  const send: Send = (move) =>
    new Promise((resolve) => {
      if (waiting.current.length >= MOST_WAITING) resolve(false);
      else if (waiting.current.push({ move, resolve }) === 1) void drain();
    });
  return { send, refusal };
}

/** For play against others, where a move cannot be taken back: one at a time, and never by a click's double. */
export function useSingleMove(sendCommand: SendCommand): Send {
  const sending = useRef(false);
  return async (move) => {
    if (sending.current) return false;
    sending.current = true;
    ignoreSecondClick();
    try {
      await sendCommand(move);
      return true;
    } catch (error) {
      toast.error(error);
      return false;
    } finally {
      sending.current = false;
    }
  };
}
