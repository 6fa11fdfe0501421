// Sources of small games, for tests that edit a studio's files.

/** A duel: add one or two in turn, and whoever reaches ten wins. `parts` replace those of the definition. */
export const race = (parts = '', id = 'race') => `import { turnBased, z } from 'kibitz/game';

const race = {
  id: '${id}',
  title: 'Race',
  seats: 2,
  setup: () => ({ total: 0, turn: 0 }),
  moves: {
    add: {
      input: z.object({ by: z.int() }),
      play: ({ total, turn }, { by }) => ({ total: total + by, turn: 1 - turn }),
    },
  },
  legalMoves: () => [1, 2].map((by) => ({ type: 'add', by })),
  turn: ({ turn }) => turn,
  result: ({ total, turn }) => (total >= 10 ? { winners: [1 - turn] } : null),
};
export default turnBased({ ...race, ${parts} });
`;

/** A puzzle: count down to nought by ones and twos. Its levels are files such as `{"from": 3}`. */
export const countdown = (parts = '') => `import { puzzle, z } from 'kibitz/game';

const countdown = {
  id: 'countdown',
  title: 'Countdown',
  level: z.object({ from: z.int().min(1) }),
  setup: ({ from }) => ({ left: from }),
  moves: { take: { input: z.object({ by: z.int() }), play: ({ left }, { by }) => ({ left: left - by }) } },
  legalMoves: ({ left }) => [1, 2].filter((by) => by <= left).map((by) => ({ type: 'take', by })),
  solved: ({ left }) => left === 0,
};
export default puzzle({ ...countdown, ${parts} });
`;

/** The line on which `parts` stand. */
export const lineOfParts = (source: string) => source.trimEnd().split('\n').length;

export const add = (by: number) => ({ type: 'add', by });
export const take = (by: number) => ({ type: 'take', by });
