import fc from 'fast-check';
import { SPECTATOR } from '#game/game';
import { unwrap } from '#game/refusal';
import { draw, isCrossword } from '../../../../test/support/crossword';
import { writeChunk } from './chunk';
import { MAX_LEVELS_AT_ONCE, readLevels } from './read';
import { levelSupport } from './support';

const file = (content: unknown, name = 'chunk.json') => ({
  name,
  text: typeof content === 'string' ? content : JSON.stringify(content),
});
const read = (content: unknown, published = []) => readLevels([file(content)], published);
const levelsOf = (content: unknown, published?) => unwrap(read(content, published)).levels;
const download = (level): any => levelSupport.show(level, null as any, { playerId: null, designer: true });

const ENTRY = ['STONE', ['STONE', 'NOTE', 'TEN'], 'Group', 'Pack', ['ONSET']];
const at = (word, row, col, direction, standalone = false) => ({ word, row, col, direction, standalone });
const LAID_OUT = {
  id: '7',
  letters: 'STONE',
  words: ['STONE', 'SET', 'NOTE', 'TEN'],
  bonusWords: ['ONSET'],
  group: 'Group',
  pack: 'Pack',
  placements: [
    at('STONE', 0, 0, 'across'),
    at('SET', 0, 0, 'down'),
    at('NOTE', 0, 3, 'down'),
    at('TEN', 2, 3, 'across'),
  ],
};
const withTen = (...ten) => ({ ...LAID_OUT, placements: [...LAID_OUT.placements.slice(0, 3), ...ten] });

describe('chunk files', () => {
  it('are laid out, with gaps in their numbers and with or without bonus words', () => {
    const files = [file({ 42: ENTRY }, 'b.json'), file({ 3: ENTRY.slice(0, 4) }, 'a.json')];
    const { levels, report } = unwrap(readLevels(files, []));
    expect(levels).toMatchObject([
      { id: '3', number: 3, bonusWords: [] },
      {
        id: '42',
        letters: 'STONE',
        words: ['STONE', 'NOTE', 'TEN'],
        bonusWords: ['ONSET'],
        group: 'Group',
        pack: 'Pack',
      },
    ]);
    expect(levels.every(isCrossword)).toBe(true);
    expect(report).toEqual(['Placed 6 of 6 words in 2 levels.']);
  });

  it('turn a word with no place into a bonus word, and say so', () => {
    const { levels, report } = unwrap(read({ 1: ['COASTER', ['ROSE', 'CAT'], 'G', 'P', ['COAT']] }));
    expect(levels[0]).toMatchObject({ words: ['ROSE'], bonusWords: ['COAT', 'CAT'] });
    expect(report).toEqual([
      'Placed 1 of 2 words in 1 level.',
      'Level 1: CAT could not be placed, and is now a bonus word.',
    ]);
    expect(levelsOf(download(levels[0]))).toEqual(levels);
  });

  it('read the same however they were saved', () => {
    const text =
      '\uFEFF{\r\n " 042": [" stone", ["Stone ", "note", "TEN", "ten"], " Group ", "Pack\u00a0", ["onset", "NOTE"]]\r\n}\r\n';
    expect(levelsOf(text)).toEqual(levelsOf({ 42: ENTRY }));
  });

  it('keep the layout of a published level whose words are the same', () => {
    const [level] = levelsOf({ 7: ['STONE', ['TEN', 'NOTE', 'SET', 'STONE'], 'G', 'Renamed'] }, levelsOf(LAID_OUT));
    expect(draw(level.placements)).toEqual(draw(LAID_OUT.placements));
    expect(level.pack).toBe('Renamed');
  });

  it('carry a layout when Kibitz writes them', () => {
    const levels = levelsOf(withTen(at('TEN', 5, 0, 'across', true)));
    expect(levelsOf(writeChunk(levels))).toEqual(levels);
  });
});

describe('the designer’s form', () => {
  it.each([[LAID_OUT], [[LAID_OUT]], [{ levels: [LAID_OUT] }], [{ 7: LAID_OUT }], [{ ...LAID_OUT, id: 7 }]])(
    'keeps a given layout (form %#)',
    (content) => expect(levelsOf(content).map(download)).toEqual([LAID_OUT]),
  );

  it('moves a layout to the corner', () => {
    const placements = LAID_OUT.placements.map((one) => ({ ...one, row: one.row - 2, col: one.col + 30 }));
    expect(download(levelsOf({ ...LAID_OUT, placements })[0])).toEqual(LAID_OUT);
  });

  it('is laid out afresh without placements, with the coin word that it names', () => {
    const edited = { ...LAID_OUT, words: [...LAID_OUT.words, 'ONSET'], placements: undefined, coinWord: 'note' };
    const [level] = levelsOf(edited, levelsOf(LAID_OUT));
    expect(level).toMatchObject({ words: edited.words, bonusWords: [] });
    expect(level.placements.filter(({ standalone }) => standalone)).toMatchObject([{ word: 'NOTE' }]);
    expect(isCrossword(level)).toBe(true);
  });
});

describe('a faulty file', () => {
  const line = JSON.stringify(ENTRY);
  it.each([
    ['{"1": [', 'chunk.json is not valid JSON'],
    ['{}', 'chunk.json holds no level'],
    ['12', 'chunk.json must hold a chunk'],
    [`{"1": ${line}, "1": ${line}}`, 'chunk.json has the key "1" twice'],
    [`{"1": ${line}, "01": ${line}}`, 'level 1: it is also in chunk.json'],
    [`{"__proto__": ${line}}`, 'but one has "__proto__"'],
    [{ 0: ENTRY }, 'a whole number from 1'],
    [{ 1: 'STONE' }, 'level 1: it must be [letters, words, group, pack]'],
    [{ 1: ENTRY.slice(0, 3) }, 'level 1: pack: is missing'],
    [{ 1: ENTRY.with(0, 'STONEWALL') }, 'level 1: letters: "STONEWALL" must be 3 to 7 letters'],
    [{ 1: ENTRY.with(1, ['STONE', 'TO']) }, 'level 1: words.1: "TO" must be'],
    [{ 1: ENTRY.with(1, ['STONE', 'ßo']) }, 'level 1: words.1'],
    [{ 1: ENTRY.with(1, ['STONE']) }, 'level 1: words: a level has 2 to 20 different words, not 1'],
    [{ 1: ENTRY.with(1, ['STONE', 'TENT']) }, 'level 1: words: TENT cannot be spelled from STONE'],
    [{ 1: ENTRY.with(4, ['SOON']) }, 'level 1: bonusWords: SOON cannot be spelled'],
    [{ 1: ENTRY.with(2, ' ') }, 'level 1: group: is empty'],
    [{ 1: ENTRY.with(3, 'a\0b') }, 'level 1: pack: holds a control character'],
    [{ 1: [...ENTRY, '0,0a'] }, 'level 1: layout:'],
    [{ ...LAID_OUT, number: 8 }, 'level 7: id: its id and number differ'],
    [{ ...LAID_OUT, coinWord: 'TOE' }, 'coinWord: TOE is not one of the words'],
    [{ ...LAID_OUT, coinWord: 'TEN' }, 'the coin word TEN is not standalone'],
    [withTen(), 'level 7: placements: TEN has no placement'],
    [withTen(at('TEN', 2, 3, 'across'), at('TEN', 6, 0, 'across')), 'TEN is placed twice'],
    [withTen(at('TEN', 3, 3, 'across')), 'NOTE and TEN put different letters at row 3, col 3'],
    [withTen(at('TEN', 0, 1, 'down')), 'SET touches TEN at row 1, col 0'],
    [withTen(at('TEN', 6, 0, 'across')), 'TEN is not connected to STONE'],
    [withTen(at('TEN', 2, 3, 'across', true)), 'the coin word TEN crosses NOTE'],
    [withTen(at('TEN', 12, 0, 'across', true)), 'the grid has 13 rows'],
  ])('is refused by name and field (%#)', (content, detail) => {
    expect(read(content)).toEqual({
      ok: false,
      kind: 'invalid',
      code: 'invalid-level',
      detail: expect.stringContaining(detail),
    });
  });

  it('is refused when it has too many levels', () => {
    const chunk = Object.fromEntries(Array.from({ length: MAX_LEVELS_AT_ONCE + 1 }, (_, at) => [at + 1, ENTRY]));
    expect(read(chunk)).toMatchObject({ code: 'too-many-levels' });
  });

  it('never throws, whatever stands in a field', () => {
    const damaged = fc.oneof(
      fc.jsonValue(),
      fc.tuple(fc.nat(4), fc.jsonValue()).map(([index, value]) => ({ 1: (ENTRY as unknown[]).with(index, value) })),
      fc
        .tuple(fc.constantFrom(...Object.keys(LAID_OUT)), fc.jsonValue())
        .map(([key, value]) => ({ ...LAID_OUT, [key]: value })),
    );
    fc.assert(
      fc.property(damaged, (content) => {
        const result = read(JSON.stringify(content));
        expect(result.ok ? result.value.levels.every(isCrossword) : result.detail.includes('chunk.json')).toBe(true);
      }),
      { numRuns: 500 },
    );
  });
});

describe('a level’s public forms', () => {
  it.each(['STONE', 'BEST', 'ALMOST'])('hold no answer of %s', (letters) => {
    const words = [letters, letters.slice(0, 3), letters.slice(-3)];
    const [level] = levelsOf({ 1: [letters, words, 'Group', 'Pack'] });
    const shown: any = levelSupport.show(level, null as any, SPECTATOR);
    expect([...shown.letters].sort()).toEqual([...letters].sort());
    for (const word of words)
      expect(JSON.stringify([shown, levelSupport.outline(level, null as any)])).not.toContain(word);
  });
});
