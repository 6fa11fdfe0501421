import { useRef, useState } from 'react';
import { newCommandId } from '#protocol/client/command-id';
import { KibitzError } from '#protocol/client/error';
import { pause } from '@/browser/timers';
import type { LiveMatch } from '@/data/live-match';

/** A word that is answered sooner is not worth a remark. */
const LATE_MS = 700;

type Send = LiveMatch<'wordplay'>['send'];

interface Outbox {
  /** The words whose answers are overdue, the oldest first. */
  readonly late: readonly string[];
  /** Rejects with a refusal, and never because the server is out of reach. */
  readonly post: (word: string) => Promise<unknown>;
}

async function deliver(send: Send, word: string): Promise<unknown> {
  // One id for every try, so that a word whose answer was lost counts once.
  const command = { type: 'word', word, commandId: newCommandId() } as const;
  for (;;) {
    try {
      return await send(command);
    } catch (error) {
      if (!(error instanceof KibitzError && error.passing)) throw error;
      await pause(LATE_MS);
    }
  }
}

/** Sends words in the order spelled, for however long an outage lasts. The browser asks before any is lost. */
export function useOutbox(send: Send): Outbox {
  const [late, setLate] = useState<readonly string[]>([]);
  const queued = useRef(new Map<string, Promise<unknown>>());

  function post(word: string): Promise<unknown> {
    if (queued.current.has(word)) return Promise.resolve();
    const timer = setTimeout(() => setLate((words) => [...words, word]), LATE_MS);
    // Tied to the word, not to the board: it is still being sent after the player has gone to another page.
    const askFirst = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    const answer = Promise.allSettled(queued.current.values())
      .then(() => deliver(send, word))
      .finally(() => {
        clearTimeout(timer);
        removeEventListener('beforeunload', askFirst);
        queued.current.delete(word);
        setLate((words) => words.filter((other) => other !== word));
      });
    queued.current.set(word, answer);
    return answer;
  }

  return { late, post };
}
