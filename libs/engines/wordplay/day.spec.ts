import fc from 'fast-check';
import { SPECTATOR } from '#game/game';
import { emptyStream, foldAppend, showEvents } from '#game/stream';
import { DAY, HOUR, MINUTE } from '#game/time';
import { NOON, sitDown, stoneLevels } from '../../../test/support/wordplay';
import { wordplay } from './game';

type Player = ReturnType<typeof sitDown>;

/** Nothing but the day limits a spin: it wins no token that stays, and no purse is too full. */
function sit(setup: Parameters<typeof sitDown>[0] = {}): Player {
  return sitDown({ ...setup, rules: { spinBelowCoins: 100_000, spinsPerDay: 1, ...setup.rules } });
}

const ALL = ['gift', 'spin', 'daily'];

/** Asks for all that a day gives, and tells what came. */
function takeAll(player: Player): string[] {
  const gift = player.tell('claimGift').ok;
  const spin = player.tell('spin').ok;
  const daily = player.start({ mode: 'daily' }).ok;
  if (daily) {
    const board = player.open({ mode: 'daily' });
    for (const type of ['hint', 'rocket'] as const) if (player.career().tokens[type] > 0) board.send({ type });
    if (player.career().tokens.target > 0) board.target(2, 5);
    board.solve();
  }
  return ALL.filter((_, index) => [gift, spin, daily][index]);
}

function takeAt(player: Player, now: number, timeZone = player.actor.timeZone): string[] {
  player.table.now = now;
  Object.assign(player.actor, { timeZone });
  return takeAll(player);
}

/** Folds the career again from events without the fields that version 1 lacked. */
function asOlderEvents({ table }: Player): void {
  const lacked = (key: string, value: unknown) => (['endsAt', 'solvedAt'].includes(key) ? undefined : value);
  const appends = JSON.parse(JSON.stringify(table.log, lacked));
  const state = appends.reduce((stream, append) => foldAppend(wordplay, stream, append), emptyStream(wordplay));
  (table as any).streams.set(appends[0].stream, state);
}

describe.each([
  [30, 'new'],
  [365, 'new'],
  [30, 'older'],
])('after a run with the clock %i days fast, in %s events', (days, age) => {
  const correct = (player: Player, now: number) => {
    if (age === 'older') asOlderEvents(player);
    player.table.now = now;
  };

  test('each day pays once by the present clock, and the streak goes on', () => {
    const player = sit();
    takeAt(player, NOON - DAY);
    takeAt(player, NOON);
    expect(takeAt(player, NOON + days * DAY)).toEqual(ALL);

    correct(player, NOON + HOUR);
    expect(player.career()).toMatchObject({ today: '2026-01-15', streak: 2, gift: { available: false } });
    expect(takeAll(player)).toEqual([]);
    expect(takeAt(player, NOON + DAY)).toEqual(ALL);
    expect(takeAll(player)).toEqual([]);
    expect(player.career()).toMatchObject({ today: '2026-01-16', streak: 3 });
    expect(player.events('TriggerMet').filter(({ trigger }) => trigger === 'streak')).toMatchObject([
      { date: '2026-01-16' },
    ]);
    expect(takeAt(player, NOON + days * DAY)).toEqual(ALL);
  });

  test('a player who came only then has today, and one whose only visit of a day it took keeps the streak', () => {
    const [newcomer, regular] = [sit(), sit()];
    takeAt(regular, NOON - 2 * DAY);
    for (const player of [newcomer, regular]) {
      takeAt(player, NOON + (days - 1) * DAY);
      correct(player, NOON);
      expect(takeAll(player)).toEqual(ALL);
    }
    expect([newcomer.career().streak, regular.career().streak]).toEqual([1, 2]);
  });

  test('the speed trigger goes by the time that solves really take', () => {
    const player = sit({ rules: { speedLevels: 3 }, now: NOON + days * DAY });
    player.solveLevels(2);
    correct(player, NOON);
    expect(player.career().progress.speed.count).toBe(0);
    player.solveLevels(6, 31 * MINUTE);
    expect(player.events('TriggerMet')).toEqual([]);
    expect(player.career().progress.speed.count).toBe(2);
    player.solveLevels(1, MINUTE);
    expect(player.events('TriggerMet')).toMatchObject([{ trigger: 'speed' }]);
  });
});

test('a run with a slow clock breaks no streak, and the day that it interrupted does not pay again', () => {
  const player = sit();
  const taken = [0, 1, -30, 1, 2].map((day) => takeAt(player, NOON + day * DAY));
  expect(taken.slice(3)).toEqual([[], ALL]);
  expect(player.career().streak).toBe(3);
});

test.each(['UTC', 'Pacific/Kiritimati', 'Pacific/Pago_Pago'])(
  'a clock set back an hour across midnight in %s pays neither day twice',
  (timeZone) => {
    const player = sit({ timeZone });
    const midnight = Date.parse(player.career().nextDayAt);
    const taken = [-10, 10, -50, 20, 24 * 60].map((minutes) => takeAt(player, midnight + minutes * MINUTE));
    expect(taken).toEqual([ALL, ALL, [], [], ALL]);
    expect(player.events('DayVisited').map(({ streak }) => streak)).toEqual([1, 2, 3]);
  },
);

describe('a change of time zone', () => {
  const ZONES = [
    'Etc/GMT+12',
    'Pacific/Pago_Pago',
    'America/Los_Angeles',
    'UTC',
    'Asia/Kathmandu',
    'Asia/Tokyo',
    'Pacific/Kiritimati',
  ];
  const zones = fc.constantFrom(...ZONES);
  const starts = fc.nat(24 * 4).map((quarters) => NOON + quarters * 15 * MINUTE);
  const RUNS = { seed: 13, numRuns: 150 };

  test('gives nothing more at the same moment, and never three days within 23 hours', () => {
    const minutes = fc.oneof(fc.constant(0), fc.nat(90), fc.nat(20 * 60));
    const wishes = fc.constantFrom('visit', 'all', 'all');
    const moves = fc.array(fc.tuple(minutes, zones, wishes), { minLength: 10, maxLength: 25 });
    fc.assert(
      fc.property(starts, moves, (now, plan) => {
        const player = sit({ now });
        const times: Record<string, number[]> = { gift: [], spin: [], daily: [] };
        for (const [wait, timeZone, wish] of plan) {
          player.table.now += wait * MINUTE;
          Object.assign(player.actor, { timeZone });
          if (wish === 'visit') player.tell('visit');
          else for (const taken of takeAll(player)) times[taken].push(player.table.now);
        }
        times.streak = player.table.log.flatMap(({ at, events }) =>
          events.filter(({ event }) => event.type === 'DayVisited').map(() => at),
        );
        for (const each of Object.values(times)) {
          expect(new Set(each).size).toBe(each.length);
          each.slice(2).forEach((time, index) => expect(time - each[index]).toBeGreaterThan(23 * HOUR));
        }
        const puzzles = player.events('BoardStarted').map(({ date }) => date);
        expect(puzzles).toEqual([...new Set(puzzles)].sort());
      }),
      RUNS,
    );
  });

  test('east costs a player who comes every 24 hours neither a gift nor the streak, and then the new zone rules', () => {
    fc.assert(
      fc.property(starts, fc.nat(6), fc.nat(6), (now, one, other) => {
        const [from, to] = [ZONES[Math.min(one, other)], ZONES[Math.max(one, other)]];
        const player = sit();
        expect([takeAt(player, now, from), takeAt(player, now, to)]).toEqual([ALL, []]);
        for (let day = 1; day <= 3; day++) {
          expect(takeAt(player, now + day * DAY)).toEqual(ALL);
          const local = new Date(player.table.now).toLocaleDateString('sv-SE', { timeZone: to });
          expect(player.career().today).toBe(local);
        }
        expect(player.career().streak).toBe(4);
        takeAt(player, now + 6 * DAY);
        expect(player.career().streak).toBe(1);
      }),
      RUNS,
    );
  });

  test("shows today's puzzle, not tomorrow's, and says when the day ends", () => {
    const player = sit();
    const { id } = player.open({ mode: 'daily' });
    Object.assign(player.actor, { timeZone: 'Pacific/Kiritimati' });
    expect(player.open({ mode: 'daily' }).id).toBe(id);
    expect(player.career()).toMatchObject({ today: '2026-01-15', nextDayAt: '2026-01-16T00:00:00.000Z' });
  });

  test('gives no second gift on a day that an older event began, or that an imported save had the gift of', () => {
    const [older, imported] = [sit(), sit()];
    older.tell('claimGift');
    asOlderEvents(older);
    imported.importSave({ ldc: '2026-01-15' });
    for (const player of [older, imported]) {
      for (const timeZone of ['Pacific/Kiritimati', 'Etc/GMT+12']) {
        Object.assign(player.actor, { timeZone });
        expect(player.tell('claimGift')).toMatchObject({ code: 'gift-claimed' });
      }
    }
  });

  test('is not told to watchers', () => {
    const player = sit({ timeZone: 'Asia/Tokyo' });
    player.tell('visit');
    Object.assign(player.actor, { timeZone: 'UTC' });
    player.table.now += 6 * HOUR;
    player.tell('visit');
    expect(player.events('DayExtended')).toHaveLength(1);
    expect(JSON.stringify(showEvents(wordplay, player.events(), SPECTATOR))).not.toContain('endsAt');
  });
});

describe('the daily puzzle', () => {
  test.each([{ type: 'word', word: 'TEN' }, { type: 'hint' }] as const)(
    'of yesterday ends at a $type, and neither pays nor charges',
    (command) => {
      const player = sit({ levels: stoneLevels(3), rules: { startingCoins: 500 } });
      const board = player.open({ mode: 'daily' });
      board.type('STONE', 'SET', 'NOTE');
      const { coins } = player.career();
      player.table.now += 12 * HOUR;
      expect(board.send(command)).toMatchObject({ status: 'finished', view: { outcome: 'expired' } });
      expect(player.career()).toMatchObject({ coins, streak: 2, daily: { status: 'new' } });
      expect(player.events('TriggerMet')).toEqual([]);
    },
  );

  test('tells a stranger how long to wait, in words', () => {
    const player = sit();
    const board = player.table.steps(player.open({ mode: 'daily' }).id)[0].state;
    expect(wordplay.refuseViewer!(board, SPECTATOR, NOON)!.detail).toMatch(/everywhere, within 24 hours\.$/);
  });

  test('says beforehand that it can bring no bonus yet, and afterwards why it did not', () => {
    const player = sit({ levels: stoneLevels(4, 2) });
    expect(player.career()).toMatchObject({ whyNoBonus: 'no-level', dropped: [] });
    player.open({ mode: 'daily' }).solve();
    player.solveLevels(1);
    expect(player.career()).toMatchObject({ whyNoBonus: null, dropped: [{ trigger: 'daily', reason: 'no-level' }] });
    player.table.now += DAY;
    expect(player.career().dropped).toEqual([]);
    player.solveLevels(3);
    expect(player.career()).toMatchObject({
      whyNoBonus: 'bonus-offered',
      dropped: [{ trigger: 'pack', reason: 'bonus-offered' }],
    });
  });
});
