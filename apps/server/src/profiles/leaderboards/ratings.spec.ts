import { Ratings } from './ratings';

/** Seats are named `a`, `b` and so on. */
function play(ratings: Ratings, placings: number[], teams?: number[], players = 'abcdefgh') {
  const seats = placings.map((placing, seat) => ({ playerId: players[seat]!, placing, team: teams?.[seat] }));
  const matchId = `m${ratings.count}`;
  ratings.add({ at: ratings.count, matchId, seats });
  return matchId;
}

const rounded = (ratings: Ratings, players: string) =>
  [...players].map((id) => Math.round(ratings.byPlayer.get(id)!.rating));

function after(placings: number[], teams?: number[]) {
  const ratings = new Ratings();
  play(ratings, placings, teams);
  return ratings;
}

it('gives the result of the worked example in Glickman’s paper, for one who beats one opponent and loses to two', () => {
  const ratings = new Ratings();
  const known = { a: [1500, 200], b: [1400, 30], c: [1550, 100], d: [1700, 300] };
  for (const [id, [rating, deviation]] of Object.entries(known)) {
    ratings.byPlayer.set(id, { rating, deviation, volatility: 0.06, matches: 0 });
  }
  play(ratings, [3, 4, 1, 2]);
  expect(ratings.byPlayer.get('a')).toMatchObject({
    rating: expect.closeTo(1464.06, 1),
    deviation: expect.closeTo(151.52, 1),
    matches: 1,
  });
});

it('rates everyone against the ratings from before the match, whatever the order of the seats', () => {
  const [first, second, third] = rounded(after([1, 2, 3]), 'abc');
  expect([first! - 1500, second]).toEqual([1500 - third!, 1500]);
  expect(rounded(after([3, 1, 2]), 'bca')).toEqual([first, second, third]);
});

it('makes a draw between equals surer and no higher, and draws unequals together', () => {
  const ratings = after([1, 1]);
  expect(ratings.byPlayer.get('a')).toMatchObject({ rating: 1500, deviation: expect.closeTo(290.32, 1) });
  const uneven = after([1, 2]);
  const [high, low] = rounded(uneven, 'ab');
  play(uneven, [1, 1]);
  expect(rounded(uneven, 'a')[0]).toBeLessThan(high!);
  expect(rounded(uneven, 'b')[0]).toBeGreaterThan(low!);
});

it('does not rate team-mates against each other', () => {
  const twoWins = after([1, 2, 3]).byPlayer.get('a');
  const teams = after([1, 2, 1, 2], [0, 1, 0, 1]);
  expect([teams.byPlayer.get('a'), teams.byPlayer.get('c')]).toEqual([twoWins, twoWins]);
});

it('passes over a lead of more than two, pair by pair', () => {
  const ratings = new Ratings();
  const ids = [1, 2, 3].map(() => play(ratings, [1, 2, 3]));
  expect([...ratings.passedOver]).toEqual(ids.slice(2));

  const before = rounded(ratings, 'ab');
  play(ratings, [1, 2, 2], undefined, 'abz');
  expect([...ratings.passedOver]).toEqual(ids.slice(2));
  // Beating b again earns nothing, so a gains what a win over the newcomer alone is worth.
  const alone = new Ratings();
  for (let round = 0; round < 3; round++) play(alone, [1, 2, 3]);
  play(alone, [1, 2], undefined, 'az');
  expect(rounded(ratings, 'a')).toEqual(rounded(alone, 'a'));
  expect(rounded(ratings, 'a')[0]).toBeGreaterThan(before[0]!);
});
