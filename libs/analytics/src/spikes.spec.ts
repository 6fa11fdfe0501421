import { wilson } from './rates';
import { flagSpikes } from './spikes';

const level = (failures, players = 100) => ({
  difficulty: players === 0 ? null : failures / players,
  players,
  ...wilson(failures, players),
});
const spikesOf = (levels) => flagSpikes(levels).flatMap(({ spike }, index) => (spike ? [index] : []));

describe('flagSpikes', () => {
  it('needs the whole interval 0.10 above the neighbours', () => {
    // The lower bounds of 38 and 39 in 100 are 0.291 and 0.3002.
    expect(spikesOf([20, 20, 38, 20, 20].map((failures) => level(failures)))).toEqual([]);
    expect(spikesOf([20, 20, 39, 20, 20].map((failures) => level(failures)))).toEqual([2]);
  });

  it('looks three levels each way, and leaves the level itself out', () => {
    const flagged = flagSpikes([90, 10, 20, 30, 99, 40, 50, 60, 90].map((failures) => level(failures)));
    expect(flagged[4].neighbours).toBeCloseTo(0.35);
    expect(flagged[0].neighbours).toBeCloseTo(0.2);
  });

  it('flags nothing on too few players, or with nothing to compare', () => {
    expect(spikesOf([level(0), level(29, 29), level(0)])).toEqual([]);
    expect(flagSpikes([level(0, 0), level(90)])[1]).toMatchObject({ neighbours: null, spike: false });
  });
});
