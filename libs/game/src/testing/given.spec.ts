import { puzzle, turnBased, z } from 'kibitz/game';
import { given } from 'kibitz/testing';
import highcard from '../../../../test/support/games/highcard';
import lights from '../../../../test/support/games/lights';
import nim from '../../../../test/support/games/nim';

const CROSS = { size: 3, lit: [1, 3, 4, 5, 7] };
const press = (cell: number) => ({ type: 'press' as const, cell });
const take = (count: number) => ({ type: 'take' as const, count });

describe('a puzzle', () => {
  const solved = () => given(lights, { level: CROSS }).when(press(4));

  it('is played from the fields of a level, to its facts, points and stars', () => {
    const match = solved().thenEmitted('Pressed', { switchedOff: 5 }).thenPoints(10);
    match.thenState({ lights: Array(9).fill(false) }).thenSolved({ stars: 3, moves: 1 });
    expect(match.when(press(0)).thenRefused('match-finished').legalMoves()).toEqual([]);
  });

  it.each<[string, (match: ReturnType<typeof solved>) => unknown]>([
    ['the state differs.\n  expected size: 4\n    actual size: 3', (match) => match.thenState({ size: 4 })],
    ['the view of a spectator differs.\n  expected size: 4', (match) => match.thenView(null, { size: 4 })],
    ['Dark {} was not emitted. These were:\n  Pressed {"switchedOff":5}', (match) => match.thenEmitted('Dark')],
    ['Pressed {"switchedOff":4} was not emitted.', (match) => match.thenEmitted('Pressed', { switchedOff: 4 })],
    ['Pressed {"switchedOff":5} was emitted.', (match) => match.thenNotEmitted('Pressed')],
    ['the points differ.\n  expected: [0]\n    actual: [10]', (match) => match.thenPoints(0)],
    ['the attempt differs.\n  expected stars: 2\n    actual stars: 3', (match) => match.thenSolved({ stars: 2 })],
    ['the attempt differs.\n  expected outcome: "failed"', (match) => match.thenFailed()],
    ['the seats that may move differ.\n  expected: [0]\n    actual: []', (match) => match.thenTurn(0)],
    ['the move was not refused.', (match) => match.thenRefused()],
  ])('says that %s', (words, expectation) => {
    expect(() => expectation(solved())).toThrow(`After {"type":"press","cell":4}, ${words}`);
  });

  it('takes a listed level by its id, earlier moves, undo and other rules', () => {
    const match = given(lights, { level: '2', rules: { sweepMinimum: 3, sweepPoints: 7 }, moves: [press(0)] });
    match.thenPoints(7).when({ type: 'undo' }).thenPoints(0).thenNotEmitted('Pressed').thenTurn(0);
    expect(() => match.thenSolved()).toThrow('actual outcome: "still in play"');
  });

  it('takes a level that cannot be solved', () => {
    const downhill = puzzle({
      id: 'downhill',
      title: 'Downhill',
      level: z.object({ from: z.int() }),
      setup: ({ from }) => ({ left: from }),
      moves: { drop: { play: ({ left }) => ({ left: left - 2 }) } },
      legalMoves: () => [{ type: 'drop' }],
      solved: ({ left }) => left === 0,
      failed: ({ left }) => left < 0,
    });
    const match = given(downhill, { level: { from: 1 } }).when({ type: 'drop' });
    expect(match.thenFailed().state).toEqual({ left: -1 });
  });

  it('names what is wrong with a start', () => {
    expect(() => given(lights)).toThrow('A puzzle needs a level');
    expect(() => given(lights, { level: '9' })).toThrow('lists no level "9"');
    expect(() => given(lights, { level: { size: 9, lit: [0] } })).toThrow(/size: .*4/);
    expect(() => given(lights, { level: CROSS, rules: { sweepMinimum: 6 } })).toThrow('sweepMinimum');
    expect(() => given(lights, { level: CROSS, moves: [press(9)] })).toThrow('"cell":9}, the move was refused');
    expect(() => given(nim, { seats: 3 })).toThrow('seats');
  });
});

describe('a table', () => {
  it('is played from a state, by whoever has the turn, to its placings', () => {
    const match = given(nim, { state: { left: 4 } }).thenState({ left: 4, next: 0 });
    expect(() => match.thenPlacings(1, 2)).toThrow('At the start, the match has no result.');
    match.when(take(1)).thenTurn(1).when(take(3)).thenPlacings(2, 1);
    expect(() => match.thenPlacings(1, 2)).toThrow('expected: [1,2]\n    actual: [2,1]');
  });

  it('lets no refusal pass unseen', () => {
    const match = given(nim, { rules: { stones: 2 } }).when(take(3));
    expect(() => match.thenState({ left: 2 })).toThrow('the move was refused: There are not that many stones left.');
    expect(() => match.when(take(1))).toThrow('the move was refused');
    expect(() => match.thenRefused(/turn/)).toThrow('refused for another reason');
    match.thenRefused('not that many').thenState({ left: 2 });
    match.when(take(1), { seat: 1 }).thenRefused('not-your-turn').when(take(7)).thenRefused('count');
    expect(() => match.when(take(1), { seat: 2 })).toThrow('There is no seat 2.');
  });

  it('deals by its seed', () => {
    const hands = (seed: number) => given(highcard, { seats: 4, seed }).state.hands;
    expect(hands(5)).toHaveLength(4);
    expect(hands(5)).toEqual(hands(5));
    expect(hands(5)).not.toEqual(hands(6));
  });

  it('can be awaited, as an async helper would', async () => {
    const match = given(nim);
    expect(await match).toBe(match);
  });
});

describe('thenHidden', () => {
  const leaking = (view: (hands: unknown[][]) => unknown, shown: ('pick' | 'Picked')[] = []) =>
    turnBased({
      id: 'leaky',
      title: 'Leaky',
      seats: 2,
      setup: () => ({ hands: [['ace', 'two'], [9, 4]] as unknown[][] }), // prettier-ignore
      moves: {
        pick: {
          input: z.object({ card: z.string() }),
          play: (state, input, { emit }) => (emit('Picked', input), state),
        },
      },
      turn: () => 0,
      result: () => null,
      view: ({ hands }) => view(hands),
      public: shown,
    });

  it("passes for another's hand, and fails for one's own", () => {
    const match = given(highcard, { seats: 3 });
    const [move] = match.legalMoves(1);
    match.when(move!, { seat: 1 }).thenTurn(0, 2);
    for (const from of [0, null])
      match.thenHidden(({ hands }) => hands[1], { from }).thenHidden(() => move!.card, { from });
    expect(() => match.thenHidden(({ hands }) => hands[1], { from: 1 })).toThrow(/seat 1 can see .* at view\.hand\./);
  });

  it.each<[string, ReturnType<typeof leaking>, number, string]>([
    ['a sorted list', leaking((hands) => ({ all: [hands[1]!.toSorted()] })), 1, 'view.all[0]'],
    ['one card', leaking((hands) => ({ top: hands[0]![1] })), 0, 'view.top'],
    ['a public move', leaking(() => ({}), ['pick']), 0, 'moves[0].card'],
    ['a public fact', leaking(() => ({}), ['Picked']), 0, 'facts[0].card'],
  ])('finds %s', (_, game, seat, path) => {
    const match = given(game).when({ type: 'pick', card: 'ace' });
    expect(() => match.thenHidden(({ hands }) => hands[seat], { from: null })).toThrow(`at ${path}.`);
  });

  it('refuses a secret that it could never find', () => {
    expect(() => given(highcard).thenHidden(({ hands }) => hands[7], { from: 0 })).toThrow('the secret is undefined');
  });
});
