import fc from 'fast-check';
import { SPECTATOR } from '#game/game';
import { DAY } from '#game/time';
import { NOON, sitDown, stoneLevels } from '../../../../test/support/wordplay';
import { wordplay } from '../game';

type Player = ReturnType<typeof sitDown>;

const solved = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, index) => [index + 1, ['A']]));
const streaksMet = ({ events }: Player) => events('TriggerMet').filter(({ trigger }) => trigger === 'streak').length;
const leftOut = ({ events }: Player) => events('SaveImported')[0].leftOut;

describe("a save's streak", () => {
  test('and the daily puzzle solved before the import make three days, and earn the bonus', () => {
    const player = sitDown();
    player.open({ mode: 'daily' }).solve();
    player.importSave({ v: 4, hl: 21, lc: 20, co: 900, ls: 2, lpd: '2026-01-14', lh: solved(20) });
    expect(player.career()).toMatchObject({
      streak: 3,
      bonus: { status: 'offered', trigger: 'streak' },
      progress: { streak: { count: 0 } },
    });
  });

  test('counts the same whether the import comes before the days played here or after them', () => {
    const upTo = (max: number) => fc.integer({ min: 1, max });
    fc.assert(
      fc.property(upTo(4), upTo(9), upTo(9), fc.nat(2), (extra, ls, days, daysAgo) => {
        const [first, last] = [true, false].map((importsFirst) => {
          const player = sitDown({ rules: { streakDays: extra + 1 } });
          const save = { ls, lpd: `2026-01-${14 - daysAgo}` };
          if (importsFirst) player.importSave(save);
          for (let day = 0; day < days; day++) {
            player.table.now = NOON + day * DAY;
            player.tell('visit');
          }
          if (!importsFirst) player.importSave(save);
          const { streak, progress } = player.career();
          return { streak, meter: progress.streak, met: streaksMet(player) };
        });
        expect(last).toEqual(first);
      }),
      { seed: 13, numRuns: 300 },
    );
  });

  test('that has paid in the old game does not pay again', () => {
    const player = sitDown();
    player.tell('visit');
    player.importSave({ ls: 3, lpd: '2026-01-15' });
    expect([player.career().streak, streaksMet(player)]).toEqual([3, 0]);
  });
});

describe("a save's levels", () => {
  test('pay nothing again, even on a board that was open before', () => {
    const player = sitDown({ levels: stoneLevels(8, 2) });
    player.solveLevels(1);
    const board = player.open();
    board.type('SET');
    player.importSave({ hl: 5, lh: solved(4), co: 900 });
    expect(board.type('ONSET').view.replay).toBe(true);
    board.solve();
    expect(player.career()).toMatchObject({ coins: 900, bonus: null, progress: { freeCell: { count: 0 } } });
    expect(wordplay.analyse!(player.table.steps(board.id)).steps[2].kind).toBe('bonusWord');
  });

  test('lead on to the first unsolved one when the highest is past them all', () => {
    const player = sitDown();
    player.importSave({ hl: 1500, lh: { 1: [], 2: [], 4: [], 1400: [] } });
    expect(player.career()).toMatchObject({ nextLevel: 3, highestLevel: 1500 });
    player.solveLevels(1);
    expect(player.career()).toMatchObject({ nextLevel: 5, highestLevel: 1500 });
    expect(leftOut(player)).toEqual([
      'The save has reached level 1500, which is past the last one here.',
      'Levels below its highest that the save does not list as solved stay unsolved: 27 in all.',
      'Solved levels that are not published here count once they are: 1 in all.',
    ]);
  });
});

test.each([
  [{ co: 0, hl: 3, lh: solved(2), ls: 2, lpd: '2026-01-14' }, null],
  [{ co: 7 }, 'Coins are not added up: the save has 7, the player had 60'],
  [{ co: 0, ls: 5, lpd: '2026-01-10' }, 'The 5-day streak is left out: a day was missed'],
  [{ co: 0, ls: 5 }, 'no date of last play'],
  [{ co: 0, ldc: '2031-01-01' }, 'A date in the future'],
  [{ co: 0, sl: [NOON + DAY] }, 'Solve times in the future'],
  [{ co: 0, sl: [NOON - 1] }, "left out for the player's own"],
  [{ co: 0, bp: { available: true, starsCollected: 4 } }, 'without the stars collected (4)'],
  [{ co: 0, bp: { available: true, levelNum: 99 } }, 'The bonus puzzle is on level'],
])('an import of %j reports what it leaves out', (save, line) => {
  const player = sitDown();
  player.solveLevels(2);
  player.importSave(save);
  expect(leftOut(player)).toEqual(line ? [expect.stringContaining(line)] : []);
});

test('an import shows its coins, and says so when a waiting bonus keeps its own out', () => {
  const player = sitDown({ levels: stoneLevels(2, 1) });
  player.solveLevels(1);
  player.importSave({ co: 900, bp: { available: true } });
  expect(wordplay.show(player.events('SaveImported')[0], SPECTATOR)).toMatchObject({
    coins: 900,
    coinsAdded: 845,
    leftOut: [expect.stringContaining('Coins'), expect.stringContaining('one waiting already')],
  });
});
