import { puzzle, z } from 'kibitz/game';

/** A puzzle whose level holds a secret, which a test can search for as it does for the cards of `bury`. */
export default puzzle({
  id: 'safe',
  title: 'Safe',
  level: z.object({ code: z.int() }),
  levels: [{ code: 7_700_199 }],
  setup: ({ code }) => ({ code, tried: 0 }),
  moves: {
    dial: {
      input: z.object({ number: z.int() }),
      play({ code }, { number }, { emit }) {
        emit('Dialled', { number, code });
        return { code, tried: number };
      },
    },
  },
  solved: ({ code, tried }) => tried === code,
  view: ({ code, tried }) => ({ tooLow: tried < code }),
  counters: { code: ({ code }) => code },
});
