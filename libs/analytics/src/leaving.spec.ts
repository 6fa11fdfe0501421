import { flagLeaving } from './leaving';

const level = (leftUncleared: number, leftCleared = 0, players = 100) => ({ players, leftUncleared, leftCleared });
const flagsOf = (...levels) => flagLeaving(levels).flatMap(({ flagged }, index) => (flagged ? [index] : []));

describe('flagLeaving', () => {
  it('needs the whole interval 0.05 above the neighbours, whether or not they had cleared it', () => {
    // The lower bounds of 15 and 16 in 100 are 0.0931 and 0.1010.
    expect(flagsOf(level(5), level(5), level(7, 8), level(5), level(5))).toEqual([]);
    expect(flagsOf(level(5), level(5), level(8, 8), level(5), level(5))).toEqual([2]);
  });

  it('takes leaving after the last level for finishing', () => {
    expect(flagsOf(level(5), level(5), level(5, 90))).toEqual([]);
    expect(flagsOf(level(5), level(5), level(40, 55))).toEqual([2]);
    expect(flagLeaving([level(30), level(5, 90)])[0]).toMatchObject({ neighbours: 0.05, flagged: true });
  });

  it('neither flags nor compares with a level that too few have reached', () => {
    expect(flagsOf(level(0), level(29, 0, 29), level(0))).toEqual([]);
    expect(flagLeaving([level(50), level(0, 0, 29)])[0]).toMatchObject({ neighbours: null, flagged: false });
  });
});
