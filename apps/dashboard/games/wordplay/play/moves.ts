import { useRef, useState } from 'react';
import type { Command } from '#engines/wordplay/commands';
import { MIN_WORD_LENGTH } from '#engines/wordplay/levels/level';
import { KibitzError } from '#protocol/client/error';
import { useSteps, type LiveMatch } from '@/data/live-match';
import { messageOf } from '@/ui/format';
import { sounds } from '../sounds';
import { verdictOf, type Verdict } from '../verdict';
import { useOutbox } from './outbox';

export interface Moves {
  /** `id` differs each time, so that the same verdict twice is shown twice. */
  readonly verdict: (Verdict & { id: number }) | null;
  /** Words that the server has yet to answer, as in an outage. */
  readonly unsent: readonly string[];
  readonly say: (verdict: Verdict) => void;
  readonly tryWord: (word: string) => void;
  readonly buy: (command: Command) => void;
}

/** Sends the player's moves, and keeps what came of the last one, on this device or another. */
export function useMoves(live: LiveMatch<'wordplay'>): Moves {
  const [verdict, setVerdict] = useState<Moves['verdict']>(null);
  const buying = useRef(false);
  const say = (next: Verdict): void => setVerdict((last) => ({ ...next, id: (last?.id ?? 0) + 1 }));
  const announce = (next: Verdict): void => {
    sounds[next.kind]();
    say(next);
  };
  const refused = (error: unknown): void => {
    // A ban's reason would cover the board, and the header has it.
    const banned = error instanceof KibitzError && error.code === 'banned';
    announce({ kind: 'repeat', note: banned ? 'You are banned' : messageOf(error) });
  };
  const outbox = useOutbox(live.send);

  useSteps(live, ({ events }) => {
    const heard = verdictOf(events);
    const lost = events.filter(({ type }) => type === 'StarLost').length;
    if (lost > 0)
      announce({ kind: 'miss', word: heard?.word, note: lost === 1 ? 'A star is lost' : `${lost} stars are lost` });
    else if (heard) announce(heard);
  });

  const { found, bonusFound } = live.match.view;
  return {
    verdict,
    unsent: outbox.late,
    say,
    tryWord(word) {
      if (word.length < MIN_WORD_LENGTH) announce({ kind: 'repeat', word, note: 'Too short' });
      else if ([...found, ...bonusFound].includes(word)) announce({ kind: 'repeat', word, note: 'Already found' });
      else outbox.post(word).catch(refused);
    },
    buy(command) {
      // On a slow line, an impatient second tap must not buy a second hint.
      if (buying.current) return;
      buying.current = true;
      void live
        .send(command)
        .catch(refused)
        .finally(() => (buying.current = false));
    },
  };
}
