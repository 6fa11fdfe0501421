import 'reflect-metadata';
import fc from 'fast-check';
import { DAY, MINUTE } from '#engines/core/time';
import { wordplay } from '#engines/wordplay/game';
import { TRIGGERS } from '#engines/wordplay/rules';
import { readSaves } from '#engines/wordplay/saves/read';
import { NOON, sitDown, stoneLevels } from '../../../../../test/support/wordplay';
import { emptyFold, Fold } from '../../projections/projector/fold';
import { WordPlayCareersProjection } from './careers.projection';
import { momentOf } from './history';
import { ITEMS } from './items';
import { Timeline } from './timeline';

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
const plans = fc.array(fc.tuple(fc.constantFrom(...MOVES), fc.nat(9)), { minLength: 20, maxLength: 60 });
const triggerRules = fc.record({
  speedLevels: fc.integer({ min: 2, max: 5 }),
  speedWindowMinutes: fc.integer({ min: 5, max: 20 }),
  streakDays: fc.integer({ min: 2, max: 4 }),
});
const SAVE = { ls: 1, lpd: '2026-01-14', co: 500, sl: [NOON - MINUTE], lh: { 1: [] }, bp: { available: true } };

function play(plan: [(typeof MOVES)[number], number][], rules: object, withImport: boolean) {
  const player = sitDown({ levels: stoneLevels(70, 5), rules });
  for (const [move, minutes] of plan) {
    player.table.now += move === 'night' ? DAY : minutes * MINUTE;
    if (move === 'import' && withImport) {
      player.tell({
        type: 'importSave',
        save: (readSaves([{ name: '', text: JSON.stringify(SAVE) }]) as any).value.save,
      });
    }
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
  const fold = new Fold(wordplay, [new WordPlayCareersProjection()], 'wordplay-ann', emptyFold(wordplay), rows, fail);
  for (const append of player.table.log) fold.add(append);
  const timeline = new Timeline(tables.wordplay_moments.map((row) => momentOf({ ...row, counted: 1 })));
  const met = Object.fromEntries(
    TRIGGERS.map((name) => [name, player.events('TriggerMet').filter(({ trigger }) => trigger === name).length]),
  );
  return { player, timeline, met, ledger: tables.wordplay_ledger };
}

test('judged by the rules that were played, a timeline gives back every trigger and grant', () => {
  fc.assert(
    fc.property(plans, triggerRules, (plan, rules) => {
      const { player, timeline, met } = play(plan, rules, true);
      expect(timeline.judge(rules)).toEqual({ met, granted: player.events('BonusOffered').length });
      expect(timeline.activeDays).toBe(new Set(player.table.log.map(({ at }) => Math.floor(at / DAY))).size);
    }),
    { numRuns: 60 },
  );
});

test('judged by other rules, it meets the triggers that the same moves meet under them', () => {
  fc.assert(
    fc.property(plans, triggerRules, triggerRules, (plan, played, candidate) => {
      expect(play(plan, played, false).timeline.judge(candidate).met).toEqual(play(plan, candidate, false).met);
    }),
    { numRuns: 40 },
  );
});

test("each ledger line's count times its price is the coins that really moved", () => {
  fc.assert(
    fc.property(plans, (plan) => {
      const { player, ledger } = play(plan, { spinBelowCoins: 5000 }, true);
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
    { numRuns: 40 },
  );
});
