import { useRef, useState } from 'react';
import type { Command } from '#engines/wordplay/commands';
import { MIN_WORD_LENGTH } from '#engines/wordplay/levels/level';
import { useSteps, type LiveMatch } from '@/data/live-match';
import { messageOf } from '@/ui/format';
import { sounds } from '../sounds';
import { verdictOf, type Verdict } from '../verdict';

export interface Moves {
  /** `id` differs each time, so that the same verdict twice is shown twice. */
  readonly verdict: (Verdict & { id: number }) | null;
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
  const send = (command: Command): Promise<unknown> =>
    live.send(command).catch((error: unknown) => announce({ kind: 'repeat', note: messageOf(error) }));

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
    say,
    tryWord(word) {
      if (word.length < MIN_WORD_LENGTH) announce({ kind: 'repeat', word, note: 'Too short' });
      else if ([...found, ...bonusFound].includes(word)) announce({ kind: 'repeat', word, note: 'Already found' });
      else void send({ type: 'word', word });
    },
    buy(command) {
      // On a slow line, an impatient second tap must not buy a second hint.
      if (buying.current) return;
      buying.current = true;
      void send(command).finally(() => (buying.current = false));
    },
  };
}
