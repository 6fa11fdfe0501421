import { Moments } from './moments';
import { clusteredRate } from './rates';

it('gives the worked error of a difference of rates', () => {
  const errorOf = (successes: number) => {
    const moments = new Moments();
    for (let player = 0; player < 1000; player++) moments.add(0);
    for (let player = 0; player < successes; player++) moments.succeed();
    return moments.estimate()!.standardError;
  };
  expect(Math.hypot(errorOf(400), errorOf(460))).toBeCloseTo(0.0221, 6);
});

it("gives the clustered error where a player has many rows, whichever way the players' totals are merged", () => {
  const units = [3, 8, 0, 1, 20, 5].map((trials, index) => ({ successes: Math.min(trials, index), trials }));
  const [some, rest] = [new Moments(), new Moments()];
  units.forEach(({ successes, trials }, index) => (index % 2 ? some : rest).add(successes, trials));
  const { rate, standardError } = clusteredRate(units);
  const expected = { value: rate, standardError: expect.closeTo(standardError * Math.sqrt(4 / 5), 12), players: 5 };
  expect(some.merge(rest).estimate()).toEqual(expected);
});
