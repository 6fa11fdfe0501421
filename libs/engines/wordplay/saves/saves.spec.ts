import fc from 'fast-check';
import { unwrap } from '#game/refusal';
import { DAY, MINUTE } from '#game/time';
import { NOON, sitDown, stoneLevels } from '../../../../test/support/wordplay';
import { careerViewSchema } from '../career-view';
import { MAX_OPEN_BOARDS } from '../start';
import { MAX_SAVE_BYTES, readSaves } from './read';

const OLD = {
  v: 4,
  hl: 6,
  lc: 4,
  lh: { 1: ['CAT'], 2: [], 3: ['DOG'], 5: ['HEN'] },
  co: 730,
  tce: 2100,
  bc: 7,
  fh: 2,
  ft: 1,
  fr: 0,
  ls: 2,
  lpd: '2026-01-14',
  ldc: '2026-01-13',
  sl: [NOON - 2 * MINUTE, NOON - MINUTE],
  bp: { available: true, completed: false, trigger: 'speed', levelNum: 3, starsCollected: 4 },
};

const read = (...saves: unknown[]) =>
  readSaves(
    saves.map((save, index) => ({
      name: `${index}.json`,
      text: typeof save === 'string' ? save : JSON.stringify(save),
    })),
  );
const saveOf = (...saves: unknown[]) => unwrap(read(...saves)).save;
const importing = (...saves: unknown[]) => ({ type: 'importSave', save: saveOf(...saves) }) as const;

describe('reading', () => {
  test.each([
    ['wrapped', { progress: OLD }],
    ['wrapped as text', { progress: JSON.stringify(OLD) }],
    ['with a byte order mark and CRLF', `\uFEFF${JSON.stringify(OLD, null, 2).replaceAll('\n', '\r\n')}\r\n`],
    ['with keys in capitals', JSON.stringify(OLD).replace(/"\w+":/g, (key) => key.toUpperCase())],
    ['with numbers as text', { ...OLD, v: '3', co: ' 730', sl: OLD.sl.map(String) }],
    ['with dates as browsers write them', { ...OLD, lpd: 'Wed Jan 14 2026', ldc: '2026-1-13' }],
  ])('a save %s reads the same', (_, save) => expect(saveOf(save)).toEqual(saveOf(OLD)));

  test.each([
    '4 Mar 2026',
    '4th March 2026',
    'March 4, 2026',
    '04-MAR-2026',
    'Wed, 04 Mar 2026 23:10:00 GMT',
    'Wed Mar 04 2026 23:10:00 GMT-0800 (Pacific Standard Time)',
    '2026.03.04',
    '20260304',
    '2026-03-04T23:10:00-08:00',
  ])('%s is a date', (lpd) => expect(saveOf({ lpd }).playDate).toBe('2026-03-04'));

  test('a date in figures is read where it has one meaning', () => {
    const dates = ['25/03/2026', '3/25/2026, 9:10:00 PM', '25.3.2026', '03/03/2026'];
    expect(dates.map((lpd) => saveOf({ lpd }).playDate)).toEqual([...Array(3).fill('2026-03-25'), '2026-03-03']);
  });

  test('a quoted number reads as it would bare', () => {
    expect(saveOf({ co: '730.0', fh: '+2', sl: ['5.0'] })).toEqual(saveOf({ co: 730, fh: 2, sl: [5] }));
  });

  test('keys in the bonus, and beside the progress, are reported too', () => {
    expect(unwrap(read({ progress: { bp: { availble: true, levelNum: 2 } }, co: 900 })).report.slice(1)).toEqual([
      '0.json: left out unknown keys, 1 in all: "bp.availble".',
      '0.json: left out the keys beside "progress", 1 in all: "co".',
    ]);
  });

  test('0 coins is a value, and missing is 50', () => {
    expect([{ co: 0 }, { v: 3 }, { co: null }, {}].map((save) => saveOf(save).coins)).toEqual([0, 50, 50, 50]);
  });

  test('part-played boards and unknown keys are left out and reported', () => {
    expect(unwrap(read({ ...OLD, fw: ['CAT'], dp: {}, theme: 1 })).report).toEqual([
      '0.json: level 6 reached, 4 solved, 730 coins.',
      '0.json: left out the part-played boards (fw, dp), whose layouts differ.',
      '0.json: left out unknown keys, 1 in all: "theme".',
    ]);
  });

  test.each([
    ['{"v": 4,', 'not valid JSON'],
    [[OLD], 'a JSON object'],
    [{ progress: null }, 'a JSON object'],
    [{ 42: ['STONE', ['STONE']] }, 'none of the keys'],
    [{ v: 2 }, 'v: only versions 3 and 4'],
    [{ co: -5 }, 'co: expected a whole number'],
    [{ co: 1e300 }, 'co: expected a whole number'],
    [{ lpd: '01/02/2026' }, 'lpd: expected a date'],
    [{ lpd: '01/02/2026' }, 'could be 2026-02-01 or 2026-01-02'],
    [{ lpd: '4-Mar-26' }, 'lpd: expected a date'],
    [{ co: '1.000' }, 'co: expected a whole number'],
    ['{"co": 900,\n"co": 9}', '"co" twice: at line 1, column 2 and at line 2'],
    [{ co: 900, CO: 9 }, '"co" and "CO" are the same key'],
    [{ progress: '{"bp": {"levelNum": 1, "levelnum": 2}}' }, '"levelNum" and "levelnum"'],
    [{ ldc: '2026-02-30' }, 'ldc: expected a date'],
    ['{"lh": {"__proto__": []}}', '"__proto__" is not a level'],
    [{ lh: Object.fromEntries(Array.from({ length: 10_001 }, (_, run) => [run * 2, []])) }, 'separate runs'],
    [{ v: 4, fw: 'é'.repeat(MAX_SAVE_BYTES / 2) }, '20 MB'],
  ])('bad save %# is refused with its cause', (save, cause) => {
    expect(read(save)).toMatchObject({ kind: 'invalid', detail: expect.stringContaining(cause) });
  });

  test('any damage gives a refusal or a career that can be played', () => {
    const keys = fc.constantFrom(...Object.keys(OLD), 'progress', '__proto__', 'constructor');
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.nat(),
      fc.constantFrom(...Object.values(OLD), '0000-01-01', '9999-12-31'),
    );
    const text = JSON.stringify(OLD);
    const damaged = fc.oneof(
      fc.dictionary(keys, values, { maxKeys: 2 }).map((fields) => JSON.stringify({ ...OLD, ...fields })),
      fc
        .tuple(fc.nat(text.length), fc.nat(2), fc.string({ maxLength: 2 }))
        .map(([at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut)),
    );
    let accepted = 0;
    fc.assert(
      fc.property(damaged, (file) => {
        const result = read(file);
        if (!result.ok) return void expect(result.detail).toMatch(/^0\.json.{1,600}$/s);
        const player = sitDown();
        careerViewSchema.parse(unwrap(player.tell({ type: 'importSave', save: result.value.save })));
        expect(player.open({ level: 1 }).solve().status).toBe('finished');
        accepted += 1;
      }),
      { seed: 13, numRuns: 1000 },
    );
    expect(accepted).toBeGreaterThan(100);
  });
});

describe('merging', () => {
  test('takes the most of each, the later dates, the longer list and every solved level', () => {
    const other = {
      hl: 9,
      lc: 2,
      lh: { 4: [], 8: [] },
      co: 0,
      tce: 3000,
      bc: 1,
      fr: 3,
      ls: 1,
      lpd: '2026-01-10',
      ldc: '2026-01-14',
      sl: [1, 2, 3],
    };
    const merged = {
      ...saveOf(OLD),
      highestLevel: 9,
      solved: [
        [1, 5],
        [8, 8],
      ],
      lifetimeCoins: 3000,
      tokens: { hint: 2, target: 1, rocket: 3 },
      giftDate: '2026-01-14',
      solveTimes: [1, 2, 3],
    };
    expect([saveOf(OLD, other), saveOf(other, OLD)]).toEqual([merged, merged]);
  });

  test.each([
    [{ completed: true }, { available: true, starsCollected: 8 }],
    [{ available: true }, { starsCollected: 8 }],
    [
      { available: true, starsCollected: 3 },
      { available: true, starsCollected: 2 },
    ],
    [{}, null],
  ])('the bonus %j wins over %j', (winner, loser) => {
    const { bonus } = saveOf({ bp: winner });
    expect([saveOf({ bp: winner }, { bp: loser }).bonus, saveOf({ bp: loser }, { bp: winner }).bonus]).toEqual([
      bonus,
      bonus,
    ]);
  });
});

describe('importing', () => {
  test('is one event, once, and play goes on from it', () => {
    const player = sitDown({ rules: { speedLevels: 3 } });
    expect(unwrap(player.tell(importing(OLD)))).toMatchObject({
      coins: 730,
      lifetimeCoins: 2100,
      highestLevel: 6,
      solved: [
        [1, 3],
        [5, 5],
      ],
      tokens: { hint: 2, target: 1, rocket: 0 },
      streak: 2,
      bonus: { status: 'offered', trigger: 'speed', level: 3 },
    });
    expect(player.events()).toHaveLength(1);
    expect(player.tell(importing(OLD))).toMatchObject({ code: 'save-imported' });
    expect(player.open({ level: 5 }).solve().view.coinsEarned).toBe(0);
    expect(player.open().solve().view.level).toBe(6);
    expect(player.events('TriggerMet').map(({ trigger }) => trigger)).toEqual(['streak', 'speed']);
    expect(player.career().coins).toBe(735);
  });

  test('a new account takes 0 coins, and a completed bonus is not offered', () => {
    const save = importing({ co: 0, bp: { available: true, completed: true } });
    const player = sitDown();
    player.tell(save);
    expect(unwrap(player.tell('visit'))).toMatchObject({ coins: 0, bonus: null });
  });

  test('takes nothing from a player who has played here, and joins the streaks', () => {
    const player = sitDown({ levels: stoneLevels(30, 8), rules: { startingCoins: 900 } });
    player.solveLevels(8);
    const board = player.open({ mode: 'bonus' });
    expect(unwrap(player.tell(importing(OLD)))).toMatchObject({
      coins: 940,
      highestLevel: 9,
      solved: [[1, 8]],
      streak: 3,
      bonus: { status: 'active', matchId: board.id },
    });
  });

  test("a device's clock that was ahead blocks no later day", () => {
    const player = sitDown();
    player.tell(importing({ ls: 1, lpd: '2031-01-01', ldc: '2031-01-01', sl: [NOON + 99 * DAY] }));
    player.table.now += DAY;
    expect(unwrap(player.tell('claimGift'))).toMatchObject({ streak: 2, progress: { speed: { count: 0 } } });
  });

  test('unsolved levels that it opens cannot be made to pay twice by opening too many', () => {
    const player = sitDown({ levels: stoneLevels(40) });
    player.tell(importing({ hl: 40 }));
    for (let level = 1; level <= MAX_OPEN_BOARDS; level++) player.open({ level }).type('SET');
    expect(player.start({ level: 30 })).toMatchObject({ code: 'too-many-boards' });
    expect(player.open().view.level).toBe(40);
  });
});
