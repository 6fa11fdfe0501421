import { project, testGame } from '../../support/config';
import { countdown } from '../../support/studio-games';

const variant = (id: string, parts: string) => countdown(`id: '${id}', levels: [{ from: 9 }], ${parts}`);

const OWN = {
  // Its level has a field called `board`, and its move one called `at`.
  'names.ts': variant(
    'names',
    `level: z.object({ board: z.int() }), levels: [{ board: 3 }], setup: ({ board }) => ({ left: board }),
     moves: { cut: { input: z.object({ at: z.int() }), play: (_, { at }) => ({ left: at }) } },
     legalMoves: ({ left }) => [{ type: 'cut', at: left - 1 }]`,
  ),
  'dealt.ts': variant('dealt', 'setup: ({ from }, { random }) => ({ left: from + random.below(3) })'),
  // No search can find its draw.
  'late.ts': variant(
    'late',
    `legalMoves: undefined,
     moves: { take: { input: z.object({ by: z.int() }), play: ({ left }, { by }, { random }) => ({ left: left - (by > 5 ? random.below(by) : by) }) } }`,
  ),
  'online.ts': variant('online', 'offline: false'),
  'heavy.ts': variant(
    'heavy',
    `levels: [{ from: 30 }], moves: { take: { input: z.object({ by: z.int() }), play: ({ left }, { by }) => ({ left: left - by, pad: 'ab'[left % 2].repeat(100_000 + left) }) } }`,
  ),
  'strict.ts': variant('strict', '')
    .replace('export default', 'const game =')
    .concat("export default { ...game, affects: { ...game.affects, twoStarSlack: 'play' } };"),
};

export const { config } = project(
  [
    ...['collapse', 'wordplay', 'mineseeker'],
    ...['lights.ts', 'dice.ts', 'safe.ts'].map(testGame),
    ...Object.keys(OWN).map((name) => `./${name}`),
  ],
  OWN,
);
