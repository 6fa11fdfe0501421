import fc from 'fast-check';
import { DAY, HOUR, MINUTE } from '#game/time';
import { sitDown, STONE, stoneLevel, stoneLevels } from '../../../test/support/wordplay';

type Player = ReturnType<typeof sitDown>;
const met = (player: Player) => player.events('TriggerMet').map(({ trigger }) => trigger);

describe('the pack trigger', () => {
  test('is met once for each pack, in any order of solving and however often levels are replayed', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 9 }), { maxLength: 30, size: 'max' }), (levels) => {
        const player = sitDown({ levels: stoneLevels(9, 3), skipsLocks: true });
        for (const level of levels) player.open({ level }).solve();
        const whole = [1, 4, 7].filter((first) => [0, 1, 2].every((offset) => levels.includes(first + offset)));
        expect(
          player
            .events('TriggerMet')
            .map(({ pack }) => pack.first)
            .sort(),
        ).toEqual(whole);
      }),
      { numRuns: 60 },
    );
  });

  test('is not met again when the pack grows, even if it was dropped', () => {
    const player = sitDown({ levels: stoneLevels(4, 2) });
    player.solveLevels(4);
    expect(player.events('TriggerDropped')).toMatchObject([{ trigger: 'pack', reason: 'bonus-offered' }]);
    player.publish({}, [...stoneLevels(4, 2), stoneLevel(5, { pack: 'Pack 1' })]);
    player.solveLevels(1);
    expect(met(player)).toEqual(['pack', 'pack']);
  });
});

describe('the speed trigger', () => {
  test.each([
    [0, ['speed']],
    [1, []],
  ])('with the tenth level %i ms past the hour is %j', (late, expected) => {
    const player = sitDown();
    player.solveLevels(9);
    player.solveLevels(1, HOUR + late);
    expect(met(player)).toEqual(expected);
  });

  test('slides its window, then counts afresh', () => {
    const player = sitDown({ rules: { speedLevels: 3, speedWindowMinutes: 10 } });
    const metAfter = [0, 8, 8, 1, 1, 1, 1].map((minutes) => {
      player.solveLevels(1, minutes * MINUTE);
      return met(player).length;
    });
    expect(metAfter).toEqual([0, 0, 0, 1, 1, 1, 2]);
  });

  test('counts no replay, and uses the current rules', () => {
    const player = sitDown();
    player.solveLevels(1);
    for (let again = 0; again < 10; again++) player.open({ level: 1 }).solve();
    const board = player.open();
    player.publish({ speedLevels: 2 });
    expect(met(player)).toEqual([]);
    board.solve();
    expect(player.events('TriggerMet')).toMatchObject([{ trigger: 'speed', rulesVersion: 2 }]);
  });
});

describe('the streak trigger', () => {
  test('is met on days 3, 6 and 9, by any accepted command, and a missed day starts it again', () => {
    const player = sitDown();
    const board = player.open();
    const ways = [
      () => player.tell('visit'),
      () => board.type('TENS'),
      () => player.tell('claimGift'),
      () => player.open(),
    ];
    for (let day = 2; day <= 10; day++) {
      player.table.now += DAY;
      ways[day % ways.length]();
      player.tell('visit');
    }
    expect(player.events('TriggerMet').map(({ date }) => date)).toEqual(['2026-01-17', '2026-01-20', '2026-01-23']);
    expect(player.career().streak).toBe(10);

    player.table.now += DAY;
    expect(board.attempt({ type: 'word', word: 'NO' }).ok).toBe(false);
    player.table.now += DAY;
    expect(player.career().streak).toBe(0);
    expect(player.tell('visit')).toMatchObject({ value: { streak: 1 } });
  });

  // Each has a clock change within the days played; Santiago's is at midnight, and Lord Howe's is half an hour.
  const CHANGES = [
    ['America/New_York', '2026-03-05'],
    ['America/New_York', '2026-10-29'],
    ['America/Santiago', '2026-04-02'],
    ['America/Santiago', '2026-09-03'],
    ['Australia/Lord_Howe', '2026-10-01'],
    ['Pacific/Kiritimati', '2026-12-29'],
    ['Asia/Kathmandu', '2028-02-26'],
  ] as const;

  test('follows calendar days in any time zone, through clock changes', () => {
    const gaps = fc.array(fc.integer({ min: 0, max: 60 }), { minLength: 8, maxLength: 20 });
    fc.assert(
      fc.property(fc.constantFrom(...CHANGES), gaps, ([timeZone, from], halfHours) => {
        const player = sitDown({ timeZone, now: Date.parse(from) });
        const dates = new Set<string>();
        for (const gap of halfHours) {
          player.table.now += gap * 30 * MINUTE;
          player.tell('visit');
          dates.add(new Date(player.table.now).toLocaleDateString('sv-SE', { timeZone }));
        }
        const runTo = (date: string): number =>
          dates.has(date) ? 1 + runTo(new Date(Date.parse(date) - DAY).toISOString().slice(0, 10)) : 0;
        expect(player.events('DayVisited').map(({ date, streak }) => [date, streak])).toEqual(
          [...dates].map((date) => [date, runTo(date)]),
        );
        expect(player.events('TriggerMet').map(({ date }) => date)).toEqual(
          [...dates].filter((date) => runTo(date) % 3 === 0),
        );
      }),
    );
  });

  test('holds over a day of 23 hours, and does not count one of 25 twice', () => {
    const streaks = (...times: string[]) => {
      const player = sitDown({ timeZone: 'America/New_York', now: 0 });
      return times.map((time) => {
        player.table.now = Date.parse(time);
        player.tell('visit');
        return player.career().streak;
      });
    };
    expect(streaks('2026-03-07T23:59-05:00', '2026-03-08T00:01-05:00', '2026-03-09T00:01-04:00')).toEqual([1, 2, 3]);
    expect(streaks('2026-11-01T00:01-04:00', '2026-11-01T23:59-05:00', '2026-11-02T23:59-05:00')).toEqual([1, 1, 2]);
  });
});

describe('a bonus', () => {
  test('goes to the first of streak, pack and speed, when one command meets them all', () => {
    const player = sitDown({
      levels: stoneLevels(2),
      rules: { streakDays: 2, speedLevels: 2 },
      now: Date.UTC(2026, 0, 15, 23, 59),
    });
    player.solveLevels(1);
    const board = player.open();
    board.type('STONE', 'SET', 'NOTE');
    player.table.now += MINUTE;
    const outcomes = board.type('TEN').events.filter((event) => 'trigger' in event);
    expect(outcomes.map(({ type, trigger }: any) => `${type} ${trigger}`)).toEqual([
      'TriggerMet streak',
      'BonusOffered streak',
      'TriggerMet pack',
      'TriggerDropped pack',
      'TriggerMet speed',
      'TriggerDropped speed',
    ]);
  });

  test('is forfeited only by forfeit, and keeps its coins', () => {
    const player = sitDown({ levels: stoneLevels(5, 1) });
    expect(player.start({ mode: 'bonus' })).toMatchObject({ code: 'no-bonus' });
    player.solveLevels(1);
    const board = player.open({ mode: 'bonus' });
    board.type('STONE');
    player.solveLevels(1);
    player.open({ mode: 'daily' }).solve();
    expect(player.events('TriggerDropped').map(({ reason }) => reason)).toEqual(['bonus-active', 'bonus-active']);
    expect(player.career().bonus).toEqual({ status: 'active', trigger: 'pack', level: 1, matchId: board.id });

    const { coins } = player.career();
    expect(board.send({ type: 'forfeit' })).toMatchObject({ status: 'finished', view: { outcome: 'forfeited' } });
    expect(player.career()).toMatchObject({ coins, bonus: { status: 'forfeited' } });
    expect(player.start({ mode: 'bonus' })).toMatchObject({ code: 'no-bonus' });
  });

  test('falls on every solved level that is large enough, and no other', () => {
    const small = { placements: STONE.slice(0, 2) };
    const levels = [stoneLevel(2), stoneLevel(3, small), stoneLevel(7), stoneLevel(8), stoneLevel(20)];
    const player = sitDown({ levels });
    player.solveLevels(4);
    for (let day = 0; day < 40; day++, player.table.now += DAY) {
      player.open({ mode: 'daily' }).solve();
      player.open({ mode: 'bonus' }).send({ type: 'forfeit' });
    }
    expect(new Set(player.events('BonusOffered').map(({ level }) => level))).toEqual(new Set([2, 7, 8]));
  });

  test('moves to another level if its own is replaced by a small one', () => {
    const player = sitDown({ levels: stoneLevels(2, 1) });
    player.solveLevels(2);
    player.publish({}, [stoneLevel(1, { placements: STONE.slice(0, 2) }), stoneLevel(2)]);
    expect(player.open({ mode: 'bonus' }).view.level).toBe(2);
  });
});
