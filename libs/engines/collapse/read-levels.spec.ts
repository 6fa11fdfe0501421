import fc from 'fast-check';
import { SPECTATOR } from '#game/game';
import { unwrap } from '#game/refusal';
import { asFile, levelFile, newTable, SHIPPED } from '../../../test/support/collapse';
import { indexLevels } from './level';
import { showLevel } from './level-forms';
import { readLevels } from './read-levels';

const BOARD = 'R...B/.#.../....P';
const red = (x: number, y: number) => ({ x, y, color: 'red' });
const readOne = (fields: object, diagram = BOARD) => readLevels([asFile(levelFile(diagram, fields))], SHIPPED);

function readFolder({ world = {}, entry = {}, level = {}, more = [] }) {
  const levels = [{ id: 'w3_01', title: 'Listed', file: 'world3/level_01.json', is_challenge: false, ...entry }];
  const metadata = { worlds: [{ id: 3, name: 'Third', description: '', unlock_stars: 20, levels, ...world }] };
  const content = levelFile(BOARD, { id: 'w3_01', world: 3, level: 1, ...level });
  return readLevels([asFile(metadata, 'metadata.json'), asFile(content, 'world3/level_01.json'), ...more], SHIPPED);
}

test('a level is proven, joins its world and is reported against its optimum', () => {
  const { levels, report } = unwrap(readOne({ par: 3, title: 'Mine', optimum: 1, wall: [] }));
  expect(levels).toMatchObject([{ id: 'w2_13', optimum: 2, world: { name: 'Fusion', unlockStars: 15 } }]);
  expect(report).toEqual(['w2_13  par 3, optimum 2 (+1)  Mine', 'level.json: "wall" is no field of a level; ignored.']);
});

test.each([
  [{ blocks: [red(0, 0), red(5, 0)] }, 'blocks.1.x: (5, 0) is off the 5 × 3 grid'],
  [{ walls: [{ x: 0, y: -1 }] }, 'walls.0.y: (0, -1) is off'],
  [{ blocks: [red(0, 0), red(0, 0)] }, 'blocks.1: (0, 0) already holds blocks.0'],
  [{ walls: [{ x: 4, y: 0 }] }, 'walls.0: (4, 0) already holds blocks.1'],
  [{ blocks: [] }, 'blocks: there are no blocks'],
  [{ blocks: Array(5000).fill(null) }, 'blocks: must hold at most 100 items'],
  [{ blocks: [{ x: 0, y: 0, color: 'pink' }] }, 'blocks.0.color: "pink" is no colour'],
  [{ objective: { type: 'reach_goal' } }, 'objective.type: "reach_goal" is no objective'],
  [{ special_tiles: [{ x: 1, y: 0 }] }, 'special_tiles: special tiles are not supported'],
  [{ grid: { width: 11, height: 3 } }, 'grid.width: must be a whole number from 3 to 10'],
  [{ world: 7 }, 'world: must be'],
  [{ level: 21 }, 'level: must be'],
  [{ level: 12 }, 'level: level 12 of world 2 is w2_12'],
  [{ id: '__proto__' }, 'id: must be letters'],
  [{ par: undefined }, 'par: must be'],
  [{ par: 1 }, 'par: 1 is below the optimum of 2'],
  [{ world: 1, id: 'w1_13' }, 'blocks: the board is unsolvable'],
  [{ blocks: [red(0, 0), red(4, 0)], walls: [0, 1, 2].map((y) => ({ x: 2, y })) }, 'blocks: the board is unsolvable'],
])('refusal %#, naming the file and the field', (fields, message) => {
  expect(readOne(fields)).toMatchObject({ kind: 'invalid', detail: expect.stringContaining(`level.json: ${message}`) });
});

test('a board beyond the budget is not proven, rather than called unsolvable', () => {
  // The two greens are walled apart, which only a search of every position could show.
  const crowd = Array(7).fill(['RRBBYY....', 'BBYYRR....']).flat().slice(0, 8);
  const diagram = ['G#......#G', '##......##', ...crowd].join('/');
  expect(readOne({}, diagram)).toMatchObject({ code: 'level-not-proven', detail: expect.stringMatching(/not proven/) });
});

test('a file as people save it reads like a clean one', () => {
  const clean = levelFile(BOARD, { title: 'Café' });
  const text = JSON.stringify(clean, null, '\t')
    .replace('"red"', '" Red "')
    .replace('clear_all', 'CLEAR_ALL')
    .replace('w2_13', 'W2_13 ')
    .normalize('NFD')
    .replaceAll('\n', '\r\n');
  expect(readLevels([{ name: 'level.json', text: `\uFEFF${text}\r\n` }], SHIPPED)).toEqual(readOne({ title: 'Café' }));
});

test('null in an optional field is the same as leaving it out', () => {
  const nulls = unwrap(readOne({ title: null, walls: null, hints: null, special_tiles: null }));
  expect(nulls).toEqual(unwrap(readOne({ walls: undefined })));
});

test("the designer's form of each level uploads again unchanged, and a player's holds no answers", () => {
  const { published } = newTable();
  const files = SHIPPED.map((level) => asFile(showLevel(level, published, { playerId: null, designer: true })));
  expect(unwrap(readLevels(files, SHIPPED)).levels).toEqual(SHIPPED);
  expect(Object.keys(showLevel(SHIPPED[0], published, SPECTATOR)).join()).not.toMatch(/hints|optimum/);
});

describe('a folder', () => {
  test('opens a world, with titles and challenges from metadata.json', () => {
    const entry = { file: '.\\World3\\Level_01.json', is_challenge: true, stars_required: 4 };
    const { levels, report } = unwrap(readFolder({ entry, more: [asFile({}, 'draft.json')] }));
    expect(levels).toMatchObject([{ title: 'Listed', starsRequired: 4, world: { name: 'Third', unlockStars: 20 } }]);
    expect(report.slice(1)).toEqual([
      'draft.json: not in metadata.json; skipped.',
      'w3_01 needs 4 stars, more than the rest of its world holds.',
    ]);
  });

  test('renames a world even when it brings only one of its levels', () => {
    const { levels } = unwrap(readFolder({ world: { id: 2 }, level: { world: 2, level: 13 } }));
    expect(indexLevels([...SHIPPED, ...levels]).worlds.map(({ name }) => name)).toEqual(['Foundations', 'Third']);
  });

  test.each([
    [{ entry: { file: '../secret.json' } }, 'metadata.json: worlds.0.levels.0.file: must be a path inside the folder'],
    [{ entry: { file: 'C:\\level.json' } }, 'metadata.json: worlds.0.levels.0.file: must be a path inside the folder'],
    [{ entry: { file: 'gone.json' } }, 'metadata.json: worlds.0.levels.0.file: gone.json is not in the folder'],
    [{ entry: { stars_required: 3 } }, 'metadata.json: worlds.0.levels.0.stars_required: only a challenge'],
    [{ world: { levels: [] } }, 'A set holds 1 to 120 level files; this has 0.'],
    [{ level: { id: 'w3_02' } }, 'world3/level_01.json: id: is w3_02'],
    [{ level: { world: 4 } }, 'world3/level_01.json: world: is 4'],
  ])('%j is refused', (changes, message) => {
    expect(readFolder(changes)).toMatchObject({ ok: false, detail: expect.stringContaining(message) });
  });

  test('names every bad file at once', () => {
    const files = [asFile(levelFile(BOARD), 'a.json'), { name: 'b.json', text: '{' }, asFile([], 'c.json')];
    expect(readLevels(files, [])).toMatchObject({ detail: expect.stringMatching(/^b\.json .*JSON.*\nc\.json: .*$/) });
    expect(readLevels([files[0], { ...files[0], name: 'd.json' }], [])).toMatchObject({
      detail: 'd.json: id: w2_13 is also the id of a.json',
    });
  });
});

test('any value in any field gives a level or a refusal that names the file', () => {
  const paths = ['id', 'world', 'level', 'title', 'grid', 'grid.width', 'blocks', 'blocks.0', 'blocks.1.x'];
  paths.push('blocks.2.color', 'walls', 'walls.0.y', 'special_tiles', 'objective', 'objective.type', 'par', 'hints');
  fc.assert(
    fc.property(
      fc.constantFrom(...paths),
      fc.oneof(fc.jsonValue(), fc.integer({ min: -1, max: 11 })),
      (path, value) => {
        const content = structuredClone(levelFile(BOARD));
        const keys = path.split('.');
        keys.slice(0, -1).reduce((inner, key) => inner[key], content)[keys.at(-1)] = value;
        const result = readLevels([asFile(content)], SHIPPED);
        if (result.ok) expect(result.value.levels[0].par).toBeGreaterThanOrEqual(result.value.levels[0].optimum);
        else expect(result.detail).toMatch(/^level\.json: \w+/);
      },
    ),
    { numRuns: 500 },
  );
});
