import { seededRandom } from '#game/random';
import { unwrap } from '#game/refusal';
import { checkRules } from '#game/rules';
import { asFile, bestLine, levelFile, newTable, PLAYER, SHIPPED } from '../../../test/support/collapse';
import { collapse } from './game';
import { indexLevels } from './level';
import { reconcile } from './level-changes';
import { DEFAULT_RULES } from './rules';

const ids = (world: number, count: number) =>
  SHIPPED.filter((level) => level.world.id === world && level.number <= count).map(({ id }) => id);

function solveLevels(table, levels: string[], line?: object[]) {
  for (const level of levels) {
    const { id, view } = unwrap<any>(table.start(PLAYER, { level }));
    for (const move of line ?? bestLine(view)) unwrap(table.send(PLAYER, id, { type: 'push', ...move }));
  }
}
const openLevels = (table, actor = PLAYER) => table.career(actor).levels.flatMap(({ id, open }) => (open ? [id] : []));
const setRules = (table, changes) =>
  (table.published = { ...table.published, rules: { ...DEFAULT_RULES, ...changes } });
const replacement = (diagram: string) =>
  unwrap(collapse.levels.read([asFile(levelFile(diagram, { id: 'w1_01', world: 1, level: 1 }))], SHIPPED)).levels;

/** Solves w1_01 in two moves, one over par. */
const SLOW_LINE = [
  { x: 1, y: 1, direction: 'left' },
  { x: 0, y: 1, direction: 'right' },
];

test('levels open one by one, World 2 at 15 stars, and its challenge at 15 of its own', () => {
  const table = newTable();
  expect(openLevels(table)).toEqual(['w1_01']);
  expect(table.start(PLAYER, { level: 'w1_02' })).toMatchObject({
    code: 'level-locked',
    detail: 'Solve First Push first.',
  });
  solveLevels(table, ids(1, 4));
  expect(table.start(PLAYER, { level: 'w2_01' })).toMatchObject({ detail: expect.stringMatching(/15 stars.*12/) });
  solveLevels(table, ['w1_05']);
  expect(openLevels(table)).toEqual([...ids(1, 6), 'w2_01']);
  solveLevels(table, ids(2, 4));
  expect(table.start(PLAYER, { level: 'w2_12' })).toMatchObject({ code: 'level-locked' });
  solveLevels(table, ['w2_05']);
  expect(openLevels(table)).toEqual([...ids(1, 6), ...ids(2, 6), 'w2_12']);
});

test('the gate is a rule, and raising it shuts out nobody who has scored behind it', () => {
  const table = newTable(SHIPPED, { ...DEFAULT_RULES, unlockStars: { 2: 3 } });
  solveLevels(table, ['w1_01']);
  expect(openLevels(table)).toContain('w2_01');
  solveLevels(table, ['w2_01']);
  setRules(table, { unlockStars: { 2: 30 } });
  expect(openLevels(table)).toEqual(['w1_01', 'w1_02', 'w2_01', 'w2_02']);
});

test('the designer may start any level that exists', () => {
  const designer = { ...PLAYER, kind: 'playtest', skipsLocks: true } as const;
  const table = newTable();
  expect(openLevels(table, designer)).toHaveLength(22);
  expect(table.start(designer, { level: 'w2_12' }).ok).toBe(true);
  expect(table.start(designer, { level: 'constructor' })).toMatchObject({ code: 'level-not-found' });
});

test('starting again ends the open attempt: restarted on its level, quit on another', () => {
  const table = newTable();
  solveLevels(table, ['w1_01']);
  const attempts = ['w1_01', 'w1_01', 'w1_02'].map((level) => unwrap(table.start(PLAYER, { level })).id);
  expect(attempts.map((id) => table.steps(id).at(-1).state.view.outcome)).toEqual(['restarted', 'quit', null]);
  expect(table.start(PLAYER, { level: 'w2_01' }).ok).toBe(false);
  expect(table.career(PLAYER)).toMatchObject({ openMatch: attempts[2], openLevel: 'w1_02' });
});

test('a level keeps its best stars through a worse solve and a new board', () => {
  const table = newTable();
  solveLevels(table, ['w1_01'], SLOW_LINE);
  expect(table.career(PLAYER).levels[0]).toMatchObject({ stars: 2, bestMoves: 2 });
  solveLevels(table, ['w1_01']);
  solveLevels(table, ['w1_01'], SLOW_LINE);
  expect(table.career(PLAYER).levels[0]).toMatchObject({ stars: 3, bestMoves: 1 });
  const library = collapse.levels.index([...replacement('R../.../..R'), ...SHIPPED.slice(1)]);
  table.published = { ...table.published, library };
  expect(table.career(PLAYER)).toMatchObject({ stars: 3, levels: { 0: { stars: 3, bestMoves: null } } });
});

test('an attempt is scored by the par that it started with', () => {
  const table = newTable(SHIPPED, { ...DEFAULT_RULES, par: { w1_01: 2 } });
  const { id } = unwrap(table.start(PLAYER, { level: 'w1_01' }));
  setRules(table, {});
  const answers = SLOW_LINE.map((move) => unwrap(table.send(PLAYER, id, { type: 'push', ...move } as any)));
  expect(answers.at(-1).view).toMatchObject({ par: 2, stars: 3 });
});

describe('withdrawing', () => {
  const without = (gone: (level) => boolean) =>
    indexLevels(
      SHIPPED.filter((level) => !gone(level)),
      { withdrawn: SHIPPED.filter(gone) },
    );

  test('keeps the stars earned on a level, and opens the one after it', () => {
    const table = newTable();
    solveLevels(table, ['w1_01']);
    table.published = { ...table.published, library: without(({ id }) => id === 'w1_01' || id === 'w1_02') };
    expect(table.career(PLAYER)).toMatchObject({ stars: 3, worlds: { 0: { stars: 3, maxStars: 27 } } });
    expect(openLevels(table)).toEqual(['w1_03']);
  });

  test.each([1, 2, 3, 4, 5, 6])('any levels leaves a new player a way to all the rest (seed %i)', (seed) => {
    const random = seededRandom(seed);
    const gone = new Set(SHIPPED.filter(({ id }) => id !== 'w2_12' && random.below(4) > 0));
    const library = without((level) => gone.has(level));
    const career = { bests: [] as object[] };
    const context = { library, rules: DEFAULT_RULES, actor: PLAYER };
    for (const { id, boardHash } of library.levels) {
      const { levels } = collapse.career.view({ career, open: {} } as any, context as any);
      expect(levels.find((level) => level.id === id)).toMatchObject({ open: true });
      career.bests.push({ level: id, boardHash, stars: 3, moves: 1 });
    }
  });

  test('leaves rules that block no later change', () => {
    const library = without(({ world }) => world.id === 2);
    const current = { ...DEFAULT_RULES, par: { w2_01: 9 } };
    expect(checkRules(collapse, { ...current, twoStarSlack: 3 }, library, current)).toBeNull();
  });
});

describe('rules', () => {
  const library = collapse.levels.index(SHIPPED);
  const rulesAfter = (current, incoming, prefer?) => unwrap(reconcile(current, incoming, library, prefer)).rules;

  test.each([
    [{ par: { w1_03: 3 } }, undefined],
    [{ par: { w1_03: 2 } }, 'par-below-optimum'],
    [{ par: { constructor: 5 } }, 'unknown-level'],
    [{ unlockStars: { 3: 5 } }, 'unknown-world'],
    [{ unlockStars: { 2: 30 } }, undefined],
    [{ unlockStars: { 2: 31 } }, 'gate-unreachable'],
  ])('%j gives %s', (changes, code) => {
    expect(checkRules(collapse, { ...DEFAULT_RULES, ...changes }, library)?.code).toBe(code);
  });

  test("a new board drops its level's par, and the same board keeps it", () => {
    const rules = { ...DEFAULT_RULES, par: { w1_01: 4, w1_02: 4 } };
    expect(rulesAfter({ rules, library }, replacement('R../.../..R')).par).toEqual({ w1_02: 4 });
    expect(rulesAfter({ rules, library }, SHIPPED)).toBeNull();
  });

  test("a file's new par takes a version of the rules, unless the rules override it", () => {
    const looser = [{ ...SHIPPED[0], par: 9 }];
    expect(rulesAfter({ rules: DEFAULT_RULES, library }, looser)).toEqual(DEFAULT_RULES);
    expect(rulesAfter({ rules: { ...DEFAULT_RULES, par: { w1_01: 4 } }, library }, looser)).toBeNull();
  });

  test('a gate that metadata.json put out of reach blocks no other change', () => {
    const far = SHIPPED.map((level) => ({ ...level, world: { ...level.world, unlockStars: 40 } }));
    expect(checkRules(collapse, { ...DEFAULT_RULES, unlockStars: { 2: 40 } }, collapse.levels.index(far))).toBeNull();
  });

  test('a changed gate in metadata.json replaces the rule, and an unchanged one leaves it', () => {
    const rules = { ...DEFAULT_RULES, unlockStars: { 2: 12 } };
    const regated = SHIPPED.slice(10).map((level) => ({ ...level, world: { ...level.world, unlockStars: 20 } }));
    expect(rulesAfter({ rules, library }, regated).unlockStars).toEqual({ 2: 20 });
    expect(unwrap(reconcile({ rules, library }, regated, library, 'tuned'))).toMatchObject({
      rules: null,
      conflicts: [{ name: 'Gate of World 2', tuned: 12, file: 20, applies: 'tuned' }],
    });
    expect(rulesAfter({ rules, library }, SHIPPED)).toBeNull();
  });
});
