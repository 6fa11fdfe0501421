import fc from 'fast-check';
import { seededRandom } from '#game/random';
import { isCrossword } from '../../../../test/support/crossword';
import { layOut } from './layout';
import { layoutFault } from './layout-fault';
import { gridSize } from './level';

/** Any words that one wheel spells, English or not. */
const wordsOfAWheel = fc.stringMatching(/^[A-H]{3,7}$/).chain((wheel) =>
  fc.uniqueArray(
    fc.shuffledSubarray([...wheel], { minLength: 3 }).map((letters) => letters.join('')),
    { minLength: 1, maxLength: 20 },
  ),
);

describe('layOut', () => {
  it('makes a crossword of any words, and accounts for each of them', () => {
    fc.assert(
      fc.property(wordsOfAWheel, fc.integer(), fc.boolean(), (words, seed, withCoinWord) => {
        const coinWord = withCoinWord && words.length > 1 ? words[0] : null;
        const layout = layOut(words, seededRandom(seed), coinWord);
        expect(isCrossword(layout)).toBe(true);
        expect(layoutFault(layout.placements)).toBeNull();
        expect([...layout.placements.map(({ word }) => word), ...layout.unplaced].sort()).toEqual(words.toSorted());
        for (const { word, standalone } of layout.placements) expect(standalone).toBe(word === coinWord);
      }),
      { numRuns: 150 },
    );
  });

  it('gives the same layout for the same seed', () => {
    const words = ['STONE', 'NOTE', 'TONE', 'NEST', 'TEN', 'SET', 'TOE'];
    expect(layOut(words, seededRandom(5))).toEqual(layOut(words, seededRandom(5)));
  });

  it('packs a small level tightly', () => {
    const { rows, cols } = gridSize(layOut(['STONE', 'NOTE', 'TEN', 'SET'], seededRandom(1)).placements);
    expect(rows * cols).toBeLessThanOrEqual(25);
  });

  it('keeps the longer of two words that share no letter', () => {
    expect(layOut(['CAT', 'ROSE'], seededRandom(1))).toMatchObject({
      placements: [{ word: 'ROSE' }],
      unplaced: ['CAT'],
    });
  });
});

describe('layoutFault', () => {
  it('agrees with the picture when one word of a layout is moved', () => {
    const words = ['STONE', 'NOTE', 'TONE', 'TEN', 'SET', 'TOE'];
    const nudge = fc.integer({ min: -2, max: 2 });
    fc.assert(
      fc.property(fc.nat(50), fc.nat(5), nudge, nudge, (seed, index, down, across) => {
        const moved = layOut(words, seededRandom(seed)).placements.map((one, at) =>
          at === index ? { ...one, row: one.row + down, col: one.col + across } : one,
        );
        const [top, left] = (['row', 'col'] as const).map((axis) => Math.min(...moved.map((one) => one[axis])));
        const placements = moved.map((one) => ({ ...one, row: one.row - top, col: one.col - left }));
        let drawable = false;
        try {
          drawable = isCrossword({ placements });
        } catch {
          // Two letters in one cell.
        }
        expect(layoutFault(placements) === null).toBe(drawable);
      }),
      { numRuns: 300 },
    );
  });
});
