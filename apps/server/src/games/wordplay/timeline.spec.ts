import 'reflect-metadata';
import fc from 'fast-check';
import { wordplay } from '#engines/wordplay/game';
import { TRIGGER_RANGES, TRIGGERS } from '#engines/wordplay/rules';
import { DAY, MINUTE } from '#game/time';
import { NOON, sitDown, stoneLevels } from '../../../../../test/support/wordplay';
import { unpack } from '../../analytics/packed';
import { emptyFold, Fold } from '../../projections/projector/fold';
import { careersProjection } from './careers.projection';
import { ITEMS } from './items';
import { momentOf } from './moment';
import { timelinesOf } from './timeline';

const MOVES = [
  'level',
  'level',
  'level',
  'level',
  'night',
  'daily',
  'bonus',
  'forfeit',
  'hint',
  'gift',
  'import',
] as const;
const UPSETS = ['fastClock', 'rightClock', 'east', 'west', 'withdraw'] as const;
type Move = (typeof MOVES)[number] | (typeof UPSETS)[number];
const plansOf = (moves: readonly Move[]) =>
  fc.array(fc.tuple(fc.constantFrom(...moves), fc.nat(9)), { minLength: 20, maxLength: 60 });
const plans = plansOf(MOVES);
const upsetPlans = plansOf([...MOVES, 'night', 'night', ...UPSETS]);
const LEVELS = stoneLevels(70, 5);
const triggerRules = fc.record({
  speedLevels: fc.integer({ min: 2, max: 5 }),
  speedWindowMinutes: fc.integer({ min: 5, max: 20 }),
  streakDays: fc.integer({ min: 2, max: 4 }),
});
const SAVE = { ls: 1, lpd: '2026-01-14', co: 500, sl: [NOON - MINUTE], lh: { 1: [] }, bp: { available: true } };
const STREAK_SAVE = { ls: 2, lpd: '2026-01-14' };
const saves = fc.constantFrom<object>(SAVE, STREAK_SAVE, { ...STREAK_SAVE, lh: { 1: [], 2: [], 900: [] } });

function play(plan: [Move, number][], rules: object, save: object) {
  const player = sitDown({ levels: LEVELS, rules });
  let time = NOON;
  let lead = 0;
  for (const [move, minutes] of plan) {
    time += move === 'night' ? DAY : minutes * MINUTE;
    if (move === 'fastClock' || move === 'rightClock') lead = move === 'fastClock' ? 30 * DAY : 0;
    player.table.now = time + lead;
    if (move === 'east') Object.assign(player.actor, { timeZone: 'Pacific/Kiritimati' });
    if (move === 'west') Object.assign(player.actor, { timeZone: 'Pacific/Pago_Pago' });
    if (move === 'withdraw') player.publish({}, LEVELS.slice(minutes));
    if (move === 'import' && player.events('SaveImported').length === 0) player.importSave(save);
    player.tell('visit');
    if (move === 'gift') ['claimGift', 'spin'].forEach((command: any) => player.tell(command));
    if (move === 'level') player.solveLevels(1);
    if (move === 'hint') player.open().attempt({ type: 'hint' });
    if (move === 'daily' && player.start({ mode: 'daily' }).ok) player.open({ mode: 'daily' }).solve();
    if ((move === 'bonus' || move === 'forfeit') && player.start({ mode: 'bonus' }).ok) {
      const board = player.open({ mode: 'bonus' });
      if (move === 'bonus') board.solve();
      else board.send({ type: 'forfeit' });
    }
  }
  const tables: Record<string, any[]> = { wordplay_moments: [], wordplay_ledger: [] };
  const rows = { put: ({ name }, row) => void tables[name]?.push(row) };
  const fail = ({ error }) => {
    throw error;
  };
  const fold = new Fold(wordplay, [careersProjection], 'wordplay-ann', emptyFold(wordplay), rows, fail);
  for (const append of player.table.log) fold.add(append);
  const [timeline] = timelinesOf([tables.wordplay_moments.map((row) => momentOf(unpack(row.moment) as any))]);
  const met = Object.fromEntries(
    TRIGGERS.map((name) => [name, player.events('TriggerMet').filter(({ trigger }) => trigger === name).length]),
  );
  return { player, timeline, met, ledger: tables.wordplay_ledger };
}

function judged(timeline, rules) {
  const met = { streak: 0, pack: 0, speed: 0, daily: 0 };
  return { met, granted: timeline.judge(rules, (_, trigger) => met[trigger]++) };
}

test('judged by the rules that were played, a timeline gives back every trigger and grant', () => {
  fc.assert(
    fc.property(plans, triggerRules, saves, (plan, rules, save) => {
      const { player, timeline, met } = play(plan, rules, save);
      expect(judged(timeline, rules)).toEqual({ met, granted: player.events('BonusOffered').length });
      expect(timeline.activeDays).toBe(new Set(player.table.log.map(({ at }) => Math.floor(at / DAY))).size);
    }),
    { seed: 13, numRuns: 60 },
  );
});

test('it does so too after wrong clocks, changes of time zone and withdrawals', () => {
  fc.assert(
    fc.property(upsetPlans, triggerRules, saves, (plan, rules, save) => {
      const { player, timeline, met } = play(plan, rules, save);
      expect(judged(timeline, rules)).toEqual({ met, granted: player.events('BonusOffered').length });
    }),
    { seed: 13, numRuns: 80 },
  );
});

test('judged by other rules, it meets the triggers that the same moves meet under them', () => {
  fc.assert(
    fc.property(upsetPlans, triggerRules, triggerRules, (plan, played, candidate) => {
      // An import records the solve times that the played rules had left, so here it comes before any solve.
      const moves: typeof plan = [['gift', 0], ['import', 0], ...plan];
      const { timeline } = play(moves, played, STREAK_SAVE);
      expect(judged(timeline, candidate).met).toEqual(play(moves, candidate, STREAK_SAVE).met);
    }),
    { seed: 13, numRuns: 40 },
  );
});

test('a sweep, which skips values that cannot differ, grants what judging each value alone does', () => {
  fc.assert(
    fc.property(upsetPlans, triggerRules, saves, (plan, rules, save) => {
      const { timeline } = play(plan, rules, save);
      for (const [rule, { min, max }] of Object.entries(TRIGGER_RANGES)) {
        const rising = Array.from({ length: max - min + 1 }, (_, step) => ({ ...rules, [rule]: min + step }));
        const candidates = [...rising, ...rising.toReversed()];
        const granted: number[] = [];
        timeline.judgeEach(candidates, (bonuses) => granted.push(bonuses));
        expect(granted).toEqual(candidates.map((candidate) => timeline.judge(candidate)));
      }
    }),
    { seed: 13, numRuns: 30 },
  );
});

test("each ledger line's count times its price is the coins that really moved", () => {
  fc.assert(
    fc.property(upsetPlans, saves, (plan, save) => {
      const { player, ledger } = play(plan, { spinBelowCoins: 5000 }, save);
      const sum = (rows: any[], column: string) => rows.reduce((total, row) => total + row[column], 0);
      for (const [item, { rule, sink }] of Object.entries(ITEMS)) {
        const lines = ledger.filter((row) => row.item === item);
        if (rule)
          expect(
            (sink ? -1 : 1) * sum(lines, 'times') * player.table.published.rules[rule] - sum(lines, 'coins'),
          ).toBeCloseTo(0);
      }
      expect(sum(ledger, 'coins')).toBe(player.career().coins);
    }),
    { seed: 13, numRuns: 40 },
  );
});
