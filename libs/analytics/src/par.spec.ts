import fc from 'fast-check';
import { recommendPar } from './par';

const countsOf = (moves, attempts = 1) => moves.map((count) => ({ moves: count, attempts }));
const TWENTY = [6, 6, 6, 7, 7, 7, 8, 8, 8, 8, 9, 9, 12, 12, ...Array(6).fill(null)];
const ask = (question) => recommendPar({ counts: countsOf(TWENTY, 50), optimum: 6, currentPar: 6, ...question });

describe('recommendPar', () => {
  it.each([
    [0.3, 7, 0.3],
    [0.6, 9, 0.6],
    [0.8, null, null],
  ])('counts quitters: a target of %d gives %s', (target, par, achieved) => {
    expect(ask({ counts: countsOf(TWENTY), target, minPlayers: 0 })).toMatchObject({ par, achieved, players: 20 });
  });

  it.each([
    ['too-few-players', { counts: countsOf(TWENTY), target: 0.8 }, { par: null, rangeLow: null }],
    ['too-few-players', { counts: [], minPlayers: 0 }, { current: null, solved: null, curve: [] }],
    ['unreachable', { target: 0.8 }, { par: null, solved: 0.7 }],
    ['keep', { currentPar: 9 }, { par: 8, rangeLow: 8, rangeHigh: 9 }],
    ['keep', { target: 0.69, currentPar: 40 }, { par: 12, rangeHigh: null }],
    ['change', { currentPar: 7 }, { par: 8, current: 0.3 }],
    ['change', { currentPar: 10 }, { par: 8, current: 0.6 }],
  ])('says %s for case %#', (verdict, question, answer) => {
    expect(ask(question)).toMatchObject({ verdict, ...answer });
  });

  it('says when even the optimum gives more than the target', () => {
    expect(ask({ target: 0.1 })).toMatchObject({ par: 6, optimumExceedsTarget: true });
    expect(ask({ target: 0.15 })).toMatchObject({ par: 6, optimumExceedsTarget: false });
  });

  it.each([
    [29, 'too-few-players'],
    [30, 'provisional'],
    [99, 'provisional'],
    [100, 'firm'],
  ])('calls %i players %s', (players, confidence) => {
    const advice = ask({ counts: countsOf([6], players) });
    expect(advice).toMatchObject({ confidence, par: players < 30 ? null : 6 });
  });

  it('refuses a target given as a percentage', () => {
    expect(() => ask({ target: 50 })).toThrow(RangeError);
  });

  it('gives the smallest par that reaches the target, inside its range', () => {
    const attempts = fc.array(fc.option(fc.integer({ min: 4, max: 30 })), { minLength: 30, maxLength: 120 });
    fc.assert(
      fc.property(attempts, fc.integer({ min: 1, max: 100 }), (moves, percent) => {
        const target = percent / 100;
        const reaches = (par) => moves.filter((m) => m !== null && m <= par).length * 100 >= percent * moves.length;
        const expected = Array.from({ length: 27 }, (_, i) => i + 4).find(reaches) ?? null;
        const { par, rangeLow, rangeHigh } = recommendPar({
          counts: countsOf(moves),
          optimum: 4,
          currentPar: 4,
          target,
        });
        expect(par).toBe(expected);
        if (par === null) return;
        expect(rangeLow).toBeLessThanOrEqual(par);
        expect(rangeHigh ?? Infinity).toBeGreaterThanOrEqual(par);
      }),
    );
  });
});
