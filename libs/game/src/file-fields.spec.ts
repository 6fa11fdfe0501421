import { z } from 'zod';
import { collapse } from '#engines/collapse/game';
import { wordplay } from '#engines/wordplay/game';
import { asFile, levelFile, SHIPPED } from '../../../test/support/collapse';
import { printable, unquoted } from './file-fields';
import { unwrap } from './refusal';

const LEVEL: any = levelFile('R...B/.#.../....P', { id: 'w3_01', world: 3, level: 1 });
const ENTRY = { id: 'w3_01', file: 'level.json', is_challenge: true, stars_required: 0 };
const WORLD = { id: 3, name: 'Third', unlock_stars: 20, levels: [ENTRY] };
const CHUNK_ENTRY = ['STONE', ['STONE', 'NOTE', 'TEN'], 'Group', 'Pack'];
const PLACEMENTS = [
  { word: 'STONE', row: 0, col: 0, direction: 'across' },
  { word: 'NOTE', row: 0, col: 3, direction: 'down' },
];
const WORDS = { id: 7, letters: 'STONE', words: ['STONE', 'NOTE'], group: 'G', pack: 'P', placements: PLACEMENTS };

const readCollapse = (level: object, metadata: object = { worlds: [WORLD] }) =>
  collapse.levels!.read([asFile(level), asFile(metadata, 'metadata.json')], SHIPPED);
const readWords = (content: object) => wordplay.levels!.read([asFile(content)], []);
const quoted = (content: object) =>
  JSON.parse(JSON.stringify(content, (_, v) => (typeof v === 'number' ? ` ${v}` : v)));

test('numbers may stand in quotes in every format', () => {
  expect(unwrap(readCollapse(quoted(LEVEL), quoted({ worlds: [WORLD] })))).toEqual(unwrap(readCollapse(LEVEL)));
  expect(unwrap(readWords(quoted(WORDS)))).toEqual(unwrap(readWords(WORDS)));
  expect(['-2', '0.125', '7.0', '1000'].map(unquoted)).toEqual([-2, 0.125, 7, 1000]);
});

test.each(['', ' ', '1.000', '1,5', '0x10', '1e1', '3 moves', true, [3]])('%j is not taken for a number', (par) => {
  expect(readCollapse({ ...LEVEL, par })).toMatchObject({ detail: expect.stringContaining('par: must be a whole') });
});

test('extra keys are named at any depth of a Collapse Logic folder, and change nothing', () => {
  const blocks = LEVEL.blocks.map((block: object) => ({ ...block, id: 1 }));
  const level = { ...LEVEL, grid: { ...LEVEL.grid, depth: 1 }, blocks, constructor: 1 };
  const metadata = { version: 2, worlds: [{ ...WORLD, unlockStars: 9, levels: [{ ...ENTRY, boss: true }] }] };
  const { levels, report } = unwrap(readCollapse(level, metadata));
  expect(levels).toEqual(unwrap(readCollapse(LEVEL)).levels);
  expect(report.slice(1)).toEqual([
    'metadata.json: "version" is no field of a list of worlds; ignored.',
    'metadata.json: "worlds.0.levels.0.boss" is no field of a list of worlds; ignored.',
    'metadata.json: "worlds.0.unlockStars" is no field of a list of worlds; ignored.',
    'level.json: "grid.depth" is no field of a level; ignored.',
    'level.json: "blocks.0.id" is no field of a level; ignored, in 3 places.',
    'level.json: "constructor" is no field of a level; ignored.',
  ]);
});

test.each([
  [{ ...WORDS, bonuswords: [] }, 'bonuswords'],
  [{ ...WORDS, placements: [PLACEMENTS[0], { ...PLACEMENTS[1], clue: '' }] }, 'placements.1.clue'],
  [[{ ...WORDS, par: 3 }], '0.par'],
  [{ levels: [{ ...WORDS, par: 3 }] }, 'levels.0.par'],
  [{ levels: [WORDS], version: 2 }, 'version'],
  [{ 7: { ...WORDS, par: 3 } }, '7.par'],
  [{ 7: CHUNK_ENTRY, authors: ['A', 'B'] }, 'authors'],
  [{ 7: CHUNK_ENTRY, id: 'chunk-1' }, 'id'],
])('an extra key is named in WordPlay form %#', (content, path) => {
  const { levels, report } = unwrap(readWords(content));
  expect(levels.map(({ id }) => id)).toEqual(['7']);
  expect(report.slice(1)).toEqual([`level.json: "${path}" is no field of a level; ignored.`]);
});

test('a flood of extra keys is cut short, and counted', () => {
  const flood = Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`k${at}`, 0]));
  const { report } = unwrap(readWords({ ...WORDS, ...flood }));
  expect(report.slice(11)).toEqual(['level.json: 490 more unknown fields; ignored.']);
});

test.each(['\0', '\x07', '\x1b[2J', '\x85', '\u202e', '\u2067', '\ud800'])('%j gets into no text', (mark) => {
  const text = `a${mark}b`;
  const inWorld = (fields: object) => readCollapse(LEVEL, { worlds: [{ ...WORLD, ...fields }] });
  const refusals = {
    title: readCollapse({ ...LEVEL, title: text }),
    'hints.0': readCollapse({ ...LEVEL, hints: [text] }),
    name: inWorld({ name: text }),
    description: inWorld({ description: text }),
    'levels.0.title': inWorld({ levels: [{ ...ENTRY, title: text }] }),
    group: readWords({ ...WORDS, group: text }),
    pack: readWords({ 7: CHUNK_ENTRY.with(3, text) }),
  };
  for (const [field, refusal] of Object.entries(refusals)) {
    expect(refusal).toMatchObject({ detail: expect.stringContaining(`${field}: holds a control character, "<U+`) });
  }
});

test('a hint may have lines, and a title joined letters, but no line break', () => {
  const fields = { title: '👩‍🚀 می‌رود', hints: ['One.\nTwo.'] };
  expect(unwrap(readCollapse({ ...LEVEL, ...fields })).levels).toMatchObject([fields]);
  expect(readCollapse({ ...LEVEL, title: 'One\nTwo' })).toMatchObject({ ok: false });
});

test.each([
  [LEVEL, ['collapse']],
  [{ ...LEVEL, grid: undefined, notes: { letters: 'x', 1: [] } }, ['collapse']],
  [{ worlds: [WORLD] }, ['collapse']],
  [{ ...WORDS, par: 3, grid: '3x5' }, ['wordplay']],
  [{ 7: CHUNK_ENTRY, par: 3 }, ['wordplay']],
  [{ levels: [WORDS] }, ['wordplay']],
  [{ game: 'collapse', rules: collapse.defaultRules }, []],
  [{ course: 'Links', par: 72 }, []],
  [{ v: 4, lh: { 1: ['CAT'] } }, []],
])('file %# is recognised by its shape', (content, ids) => {
  const games = Object.entries({ collapse: collapse.levels!.recognises, wordplay: wordplay.levels!.recognises });
  expect(games.filter(([, knows]) => knows(asFile(content))).map(([id]) => id)).toEqual(ids);
});

it('refuses text of which nothing can be seen, and keeps a joiner within an emoji', () => {
  const text = z.string().check(printable());
  expect(['\u200b', '\u2060 \ufeff', '👩\u200d🚀', ''].map((given) => text.safeParse(given).success)).toEqual([
    false,
    false,
    true,
    true,
  ]);
});
