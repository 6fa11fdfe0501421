import { SPECTATOR } from '#game/game';
import { DAY, HOUR } from '#game/time';
import { sitDown, STONE, stoneLevel, stoneLevels } from '../../../test/support/wordplay';
import { startSchema } from './commands';
import { dailyLevel } from './daily';
import { wordplay } from './game';
import { isHidden } from './grid';
import { indexLevels } from './levels/library';
import { MAX_OPEN_BOARDS } from './start';

describe('regular boards', () => {
  test('solving the frontier opens the next level, across gaps, until none is left', () => {
    const player = sitDown({ levels: [5, 40].map((number) => stoneLevel(number)) });
    expect(player.career().highestLevel).toBe(5);
    expect(player.start({ level: 40 })).toMatchObject({ code: 'level-locked' });
    expect(player.start({ level: 6 })).toMatchObject({ code: 'level-not-found' });
    player.solveLevels(1);
    expect(player.career()).toMatchObject({ highestLevel: 40, nextLevel: 40, coins: 55 });
    player.solveLevels(1);
    expect(player.start({})).toMatchObject({ code: 'no-more-levels' });
    player.publish(
      {},
      [5, 40, 90].map((number) => stoneLevel(number)),
    );
    expect(player.open().view.level).toBe(90);
  });

  test('each level and mode keeps its own board', () => {
    const player = sitDown({ levels: stoneLevels(4, 2) });
    player.solveLevels(2);
    const starts = [{}, { level: 1 }, { level: 2 }, { mode: 'daily' }, { mode: 'bonus' }] as const;
    const ids = starts.map((options) => player.open(options).type('SET').id);
    expect(new Set(ids).size).toBe(5);
    expect(starts.map((options) => player.open(options))).toMatchObject(
      ids.map((id) => ({ id, view: { found: ['SET'] } })),
    );
    expect(player.open({ level: '3' }).id).toBe(ids[0]);
    expect(player.open().attempt({ type: 'forfeit' })).toMatchObject({ code: 'not-a-bonus' });
  });

  test.each([1.5, -1, 'one', '', '1e3', {}])('%j is no level', (level) => {
    expect(startSchema.safeParse({ level }).success).toBe(false);
  });

  test('the designer opens any level, and gets a fresh board once it is replaced', () => {
    const player = sitDown({ kind: 'playtest', skipsLocks: true });
    player.open({ level: 2 }).solve();
    player.solveLevels(1);
    expect(player.career().highestLevel).toBe(3);
    const old = player.open({ level: 9 });
    player.publish({}, [stoneLevel(9, { placements: STONE.slice(0, 2) })]);
    expect(player.open({ level: 9 }).view.entries).toHaveLength(2);
    expect(player.table.steps(old.id).at(-1)!.state.view.outcome).toBe('abandoned');
  });

  test('past the limit of open boards, an untouched one is closed, or else the oldest replay', () => {
    const player = sitDown({ levels: stoneLevels(40) });
    player.solveLevels(30);
    const openLevels = () => player.career().openBoards.map(({ level }) => level);
    player.open().type('SET');
    for (let level = 1; level <= MAX_OPEN_BOARDS; level++, player.table.now++) {
      const board = player.open({ level });
      if (level === 1) board.send({ type: 'hint' });
      else if (level !== 5) board.type('SET');
    }
    player.open({ level: 29 }).type('SET');
    expect(openLevels()).not.toContain(5);
    expect(openLevels()).toContain(2);
    player.open({ level: 30 });
    expect(openLevels()).not.toContain(2);
    expect(openLevels()).toContain(1);
    expect(openLevels()).toContain(31);
    expect(openLevels()).toHaveLength(MAX_OPEN_BOARDS + 1);
  });

  test('a career of 2,000 levels is about the size of one of 50', () => {
    const player = sitDown({ levels: stoneLevels(2000, 10) });
    player.solveLevels(50);
    const size = JSON.stringify(player.state()).length;
    player.solveLevels(1950);
    expect(player.career().solved).toEqual([[1, 2000]]);
    expect(JSON.stringify(player.state()).length).toBeLessThan(size + 30);
  });
});

describe('the daily puzzle', () => {
  const library = indexLevels(stoneLevels(100));
  const dates = Array.from({ length: 3000 }, (_, day) =>
    new Date(day * DAY + Date.UTC(2026, 0, 1)).toISOString().slice(0, 10),
  );

  test('is drawn evenly, with no pattern from day to day', () => {
    const drawn = dates.map((date) => dailyLevel(date, library)!.number);
    const steps = drawn.slice(1).map((level, day) => ((level - drawn[day] + 100) % 100) + 1);
    for (const values of [drawn, steps]) {
      const chiSquared = library.order.reduce(
        (sum, n) => sum + (values.filter((value) => value === n).length - 30) ** 2 / 30,
        0,
      );
      // The 99.9th percentile with 99 degrees of freedom.
      expect(chiSquared).toBeLessThan(148);
    }
  });

  test('changes only to a new level when levels are added', () => {
    const more = indexLevels(stoneLevels(101));
    for (const date of dates.slice(0, 300)) {
      expect([dailyLevel(date, library)!.number, 101]).toContain(dailyLevel(date, more)!.number);
    }
  });

  test('is the same for all on a date, pays 100 once, and counts towards nothing else', () => {
    const tokyo = sitDown({ timeZone: 'Asia/Tokyo', now: Date.UTC(2026, 0, 14, 16), seed: 2 });
    const player = sitDown({ levels: stoneLevels(30, 1) });
    const board = player.open({ mode: 'daily' });
    expect(tokyo.open({ mode: 'daily' }).view).toMatchObject({ level: board.view.level, date: '2026-01-15' });
    expect(board.solve().view.payout).toMatchObject({ daily: 100, word: 4, level: 0 });
    expect(player.start({ mode: 'daily' })).toMatchObject({ code: 'daily-finished' });
    expect(player.career()).toMatchObject({ solved: [], highestLevel: 1, progress: { speed: { count: 0 } } });
    expect(player.events('TriggerMet').map(({ trigger }) => trigger)).toEqual(['daily']);
  });

  test("opening a new day's puzzle closes the last", () => {
    const player = sitDown();
    const old = player.open({ mode: 'daily' });
    player.table.now += DAY;
    expect(player.open({ mode: 'daily' }).view.date).toBe('2026-01-16');
    expect(player.table.steps(old.id).at(-1)!.state.view.outcome).toBe('expired');
  });

  test.each([1, 2, 3, 4, 5])(
    'its coin pays 25 for its word, and only moves when its cell is shown (seed %i)',
    (seed) => {
      const player = sitDown({ seed, rules: { startingCoins: 200 } });
      const board = player.open({ mode: 'daily' });
      const first = board.view.dailyCoin!;
      expect(board.target(first.row, first.col).view.coinsEarned).toBe(0);
      expect(isHidden(board.view.grid, board.view.dailyCoin!)).toBe(true);
      const { word } = player.events('DailyCoinMoved').at(-1);
      expect(board.type(word).view.payout.dailyCoin).toBe(25);
      expect(isHidden(board.view.grid, board.view.dailyCoin!)).toBe(true);
    },
  );

  test('opens to others only when its day is over everywhere', () => {
    const player = sitDown();
    const board = player.table.steps(player.open({ mode: 'daily' }).id)[0].state;
    const over = Date.UTC(2026, 0, 16) + 12 * HOUR;
    const refusal = (viewer: object, now: number) =>
      wordplay.refuseViewer!(board, { ...SPECTATOR, ...viewer }, now)?.code;
    expect(refusal({ playerId: 'bob' }, over - 1)).toBe('daily-not-over');
    expect([refusal({}, over), refusal({ playerId: 'ann' }, 0), refusal({ designer: true }, 0)]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});
