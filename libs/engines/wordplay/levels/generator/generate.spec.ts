import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unwrap } from '#game/refusal';
import { isCrossword } from '../../../../../test/support/crossword';
import { canSpell, gridCells, sortLetters } from '../level';
import { indexLevels } from '../library';
import { readLevels } from '../read';
import { levelSupport, SHIPPED_LEVELS } from '../support';
import { decencyOf } from './decency';
import { generateLevels } from './generate';
import { loadLexicon } from './lexicon';
import { planOf, SHIPPED_COUNT, SHIPPED_SEED } from './plan';

const text = readFileSync(join(__dirname, '../../content', SHIPPED_LEVELS), 'utf8');
const shipped = levelSupport.shipped(() => text);
const lexicon = loadLexicon();
const tiers = new Map(lexicon.entries.map(({ word, tier }) => [word, tier]));

function generate(seed: number, count: number) {
  const levels = generateLevels(lexicon, seed);
  return Array.from({ length: count }, () => levels.next().value);
}

describe('the shipped levels', () => {
  it('are what the generator makes, and pass the checks of an import', () => {
    expect(shipped.length).toBeGreaterThanOrEqual(600);
    expect(generate(SHIPPED_SEED, SHIPPED_COUNT)).toEqual(shipped);
    expect(unwrap(readLevels([{ name: 'levels.json', text }], [])).levels).toEqual(shipped);
  });

  it('are crosswords of nine cells or more, each on a wheel of its own', () => {
    expect(shipped.filter((level) => !isCrossword(level))).toEqual([]);
    const cells = shipped.map(({ placements }) => gridCells(placements.filter(({ standalone }) => !standalone)).size);
    expect(Math.min(...cells)).toBeGreaterThanOrEqual(9);
    expect(new Set(shipped.map(({ letters }) => sortLetters(letters))).size).toBe(shipped.length);
  });

  it.each([
    { from: 1, to: 12, wheels: [4], words: [3, 5], tier: 20, coinWords: 0 },
    { from: 13, to: 52, wheels: [5], words: [6, 8], tier: 20, coinWords: 0 },
    { from: 53, to: 100, wheels: [6], words: [8, 9], tier: 20, coinWords: 0 },
    { from: 101, to: 600, wheels: [6, 7], words: [10, 13], tier: 35, coinWords: 100 },
  ])('grow harder: levels $from to $to', ({ from, to, wheels, words, tier, coinWords }) => {
    const levels = shipped.slice(from - 1, to);
    const counts = levels.map((level) => level.words.length);
    expect([...new Set(levels.map(({ letters }) => letters.length))]).toEqual(wheels);
    expect([Math.min(...counts), Math.max(...counts)]).toEqual(words);
    expect(Math.max(...levels.flatMap((level) => level.words.map((word) => tiers.get(word))))).toBe(tier);
    expect(levels.filter(({ placements }) => placements.some(({ standalone }) => standalone))).toHaveLength(coinWords);
  });

  it('come in packs of 4, then 8, then 16', () => {
    const sizes = indexLevels(shipped).packs.map(({ levels }) => levels.length);
    expect(sizes).toEqual([4, 4, 4, 8, 8, 8, 8, 8, ...Array(35).fill(16)]);
  });

  it('accept every common word that their wheels spell', () => {
    const common = lexicon.entries.filter(({ tier }) => tier <= 20).map(({ word }) => word);
    for (const { letters, words, bonusWords } of shipped.filter(({ number }) => number % 10 === 1)) {
      expect([...words, ...bonusWords]).toEqual(
        expect.arrayContaining(common.filter((word) => canSpell(word, letters))),
      );
    }
  });

  it('hold no offensive word, and ask for no delicate one', () => {
    const distinct = (list: 'words' | 'bonusWords') => [...new Set(shipped.flatMap((level) => level[list]))];
    expect(distinct('words').filter((word) => decencyOf(word) !== 'clean')).toEqual([]);
    expect(distinct('bonusWords').filter((word) => decencyOf(word) === 'offensive')).toEqual([]);
  });
});

describe('the generator', () => {
  it('makes other levels from another seed', () => {
    const levels = generate(2, 20);
    expect(levels.map(({ letters }) => letters)).not.toEqual(shipped.slice(0, 20).map(({ letters }) => letters));
    expect(levels.every(isCrossword)).toBe(true);
  });

  it('ends when the wheels run out', () => {
    expect([...generateLevels({ ...lexicon, entries: lexicon.entries.slice(0, 20) }, 1)].length).toBeLessThan(20);
  });

  it('numbers the groups when their names come round again', () => {
    expect(planOf(SHIPPED_COUNT + 1)).toMatchObject({ group: 'Riverside 2', pack: 'Wellspring' });
  });

  it.each([
    ['STONE', 'clean'],
    ['FIRE', 'delicate'],
    ['KILLERS', 'delicate'],
    ['IDIOTS', 'offensive'],
    ['PIMPING', 'offensive'],
    ['GROPED', 'offensive'],
    ['LUSTIER', 'offensive'],
    ['CONSTRUCTOR', 'clean'],
  ])('finds %s %s', (word, decency) => expect(decencyOf(word)).toBe(decency));
});
