import highcard from '../../../../../test/support/games/highcard';
import nim from '../../../../../test/support/games/nim';
import { inMemory, person, seated, tableIn } from '../../../../../test/support/kit';
import { SPECTATOR, SYSTEM, type Game } from '../../game';
import { turnBased } from '../../index';
import { runParty } from '../../party';
import { seededRandom } from '../../random';
import { unwrap } from '../../refusal';
import { showEvents } from '../../stream';
import { DAY, HOUR, SECOND } from '../../time';
import { withSetup } from '../definitions';
import { placingsOf } from './result';

/** Each seat passes once. */
const round = (changes: object): Game<any> =>
  turnBased({
    id: 'round',
    title: 'Round',
    seats: { min: 2, max: 8 },
    setup: ({ seats }) => ({ seats, next: 0 }),
    moves: { pass: { play: (state) => ({ ...state, next: state.next + 1 }) } },
    legalMoves: () => [{ type: 'pass' }],
    turn: ({ next }) => next,
    result: () => null,
    ...changes,
  });

function playOut(table: ReturnType<typeof seated>) {
  for (let turn = table.look(0).view.turn; turn.length > 0; turn = table.look(0).view.turn) {
    if (table.look(turn[0]).moves.length > 0) table.move(turn[0]);
    else table.attend();
  }
  return table.summary();
}

describe('a result', () => {
  it.each<[object, object, object]>([
    [{ winners: [2] }, {}, { placings: [2, 2, 1, 2], outcome: 'won', winnerId: 'p2', scores: [0, 0, 1, 0] }],
    [{ winners: [] }, {}, { placings: [1, 1, 1, 1], outcome: 'drawn', winnerId: null, scores: [0, 0, 0, 0] }],
    [{ scores: [5, 9, 9, -1] }, {}, { placings: [3, 1, 1, 4], outcome: 'won', winnerId: null, scores: [5, 9, 9, -1] }],
    [{ placings: [0, 30, 20, 10] }, {}, { placings: [1, 4, 3, 2], winnerId: 'p0' }],
    [{ winners: [3] }, { teams: 2 }, { placings: [2, 1, 2, 1], teams: [0, 1, 0, 1], winnerId: null }],
  ])('of %j %j is placed', (result, changes, summary) => {
    const game = round({ result: ({ next }: any) => next === 4 && result, ...changes });
    expect(playOut(seated(game, 4))).toMatchObject(summary);
  });

  it('puts those who went last, the first to go last of all', () => {
    const gone = (after: number) => ({ gone: { reason: 'resigned', after } as const });
    expect(placingsOf([9, 8, 1, 2], null, [gone(1), gone(5), { gone: null }, { gone: null }])).toEqual([4, 3, 2, 1]);
  });

  it('that is wrong, or a turn that is, throws and stores nothing', () => {
    const table = seated(round({ result: ({ next }: any) => next === 1 && { scores: [1] } }), 2);
    expect(() => table.move(0)).toThrow('with a number for each of 2 seats');
    expect(table.look(0).view.state.next).toBe(0);
    const endless = seated(round({}), 2);
    endless.move(0);
    expect(() => endless.move(1)).toThrow('turn gave 2, but the seats are 0 to 1.');
  });
});

describe('a move', () => {
  it("is refused out of turn, from a stranger, and with the game's own reason", () => {
    const table = seated(
      withSetup(nim, () => ({ left: 2, next: 0 }))!,
      2,
    );
    expect(table.send(1, { type: 'take', count: 1 })).toMatchObject({ code: 'not-your-turn' });
    expect(table.send(5, { type: 'take', count: 1 })).toMatchObject({ code: 'not-a-player' });
    expect(table.send(0, { type: 'take', count: 3 })).toMatchObject({ detail: 'There are not that many stones left.' });
    expect(table.send(0, { type: 'kit:expire' })).toMatchObject({ code: 'scheduler-only' });
  });

  it("of another seat's card is refused, though the move itself would allow it", () => {
    const table = seated(highcard, 3);
    expect(table.send(0, table.look(1).moves[0])).toMatchObject({ code: 'illegal-move' });
  });

  it('may come from several seats in any order, each on its own clock', () => {
    const table = seated(highcard, 3, { turnSeconds: 30 });
    const deadline = table.look(0).view.seats[0].turnEndsAt;
    table.memory.now += 10 * SECOND;
    const { view } = table.move(2);
    expect([view.turn, view.seats.map((seat: any) => seat.turnEndsAt)]).toEqual([
      [0, 1],
      [deadline, deadline, null],
    ]);
    table.move(0);
    expect(table.move(1).view.turn).toEqual([0, 1, 2]);
    expect(table.due()!.at).toBe(table.memory.now + 30 * SECOND);
  });
});

describe('secrets', () => {
  const shownTo = (playerId: string | null, others: number[][]) => {
    const hands = [[1, 2, 3], ...others];
    const game = withSetup(highcard, () => ({ hands, picked: [null, null, null], rounds: [0, 0, 0] }))!;
    const table = seated(game, 3);
    table.move(1);
    table.move(0);
    const viewer = { playerId, designer: playerId === null };
    return table.memory
      .steps(table.id)
      .map(({ state, events }) => [game.view(state, viewer), showEvents(game, events, viewer)]);
  };

  it.each(['p0', null])('leave two matches that differ in other hands alike for %s', (viewer) => {
    expect(
      shownTo(viewer, [
        [4, 5, 6],
        [7, 8, 9],
      ]),
    ).toEqual(
      shownTo(viewer, [
        [19, 18, 17],
        [16, 15, 14],
      ]),
    );
  });

  it("spare a player's own move, what is public, and what the game shows once it has ended", () => {
    expect(shownTo('p0', [[4], [5]]).at(-1)![1]).toEqual([
      { type: 'MoveMade', seat: 0, move: { type: 'pick', card: 1 } },
    ]);
    const table = seated(highcard, 3);
    table.move(0);
    table.move(1);
    expect(table.move(2).events.map(({ type }) => type)).toEqual(['MoveMade', 'RoundWon']);
    const dealt = table.memory.steps(table.id)[2]!.state;
    expect(highcard.view(dealt, SPECTATOR).state!.allHands).toBeNull();
    expect(highcard.view(dealt, { ...SPECTATOR, hindsight: true }).state!.allHands).toHaveLength(3);
  });
});

describe('a table that waits', () => {
  function waiting(seats: number) {
    const memory = inMemory(highcard);
    return tableIn(highcard, memory, unwrap(memory.start(person('p0'), { seats })).id);
  }

  it('takes bots from its host, and begins when it is full', () => {
    const table = waiting(4);
    table.send(1, { type: 'join' });
    expect(table.send(1, { type: 'addBot' })).toMatchObject({ code: 'not-the-host' });
    expect(unwrap(table.send(0, { type: 'addBot' })).status).toBe('waiting');
    expect(unwrap(table.send(0, { type: 'addBot', strength: 'hard' })).status).toBe('playing');
    expect(table.send(2, { type: 'join' })).toMatchObject({ code: 'match-full' });
    expect(playOut(table)).toMatchObject({
      players: ['p0', 'p1', 'bot-medium-1', 'bot-hard-2'],
      population: 'simulated',
    });
  });

  it('frees the seat of one who leaves, and ends with the last', () => {
    const table = waiting(4);
    table.send(0, { type: 'addBot' });
    table.send(1, { type: 'join' });
    table.send(0, { type: 'resign' });
    expect(table.summary()).toMatchObject({ players: ['p1'], population: 'human', outcome: null });
    expect(unwrap(table.send(1, { type: 'resign' })).view.outcome).toBe('cancelled');
  });

  it('is abandoned after a week', () => {
    const table = waiting(3);
    expect(table.due()!.at).toBe(table.memory.now + 7 * DAY);
    expect(table.attend().view.outcome).toBe('abandoned');
  });
});

describe('a player who goes', () => {
  it('loses a duel', () => {
    const table = seated(nim, 2, { turnSeconds: 5 });
    expect(table.memory.send(SYSTEM, table.id, { type: 'kit:expire' })).toMatchObject({ code: 'not-due' });
    table.attend();
    expect(table.summary()).toMatchObject({ outcome: 'timed-out', winnerId: 'p1', placings: [2, 1] });
  });

  it('is played for at a larger table, and placed last', () => {
    const hands = [
      [7, 8, 9],
      [4, 5, 6],
      [1, 2, 3],
    ];
    const table = seated(
      withSetup(highcard, () => ({ hands, picked: [null, null, null], rounds: [0, 0, 0] }))!,
      3,
    );
    expect(unwrap(table.send(0, { type: 'resign' })).status).toBe('playing');
    expect(table.send(0, { type: 'pick', card: 7 })).toMatchObject({ code: 'seat-forfeited' });
    expect(playOut(table)).toMatchObject({ scores: [3, 0, 0], placings: [3, 1, 1], population: 'human' });
  });

  it('leaves no result when all run out of time together', () => {
    const table = seated(highcard, 3, { turnSeconds: 5 });
    table.attend();
    expect(table.summary()).toMatchObject({ outcome: 'abandoned', placings: undefined });
  });
});

describe('a clock', () => {
  it('gets an outage back, once', () => {
    const table = seated(nim, 2, { turnSeconds: 60 });
    const [began, { id, memory }] = [table.memory.now, table];
    const outage = { from: began + 20 * SECOND, to: began + HOUR };
    unwrap(memory.send(SYSTEM, id, nim.extendDeadline!(memory.match(id), outage)));
    expect(table.due()!.at).toBe(outage.to + 40 * SECOND);
    expect(nim.extendDeadline!(memory.match(id), outage)).toBeNull();
  });

  it('that was set back begins the turn again', () => {
    const table = seated(nim, 2, { turnSeconds: 60 });
    table.memory.now -= 100 * SECOND;
    unwrap(table.memory.send(SYSTEM, table.id, { type: 'kit:expire' }));
    expect(table.due()!.at).toBe(table.memory.now + 60 * SECOND);
  });
});

describe('a rematch', () => {
  it('starts when all have asked, with everyone a seat further on', () => {
    const table = seated(highcard, 3, { private: true });
    playOut(table);
    table.send(0, { type: 'rematch' });
    expect(table.attend().view.rematch).toEqual({ askedBy: [], matchId: null });
    for (const seat of [0, 1, 2]) unwrap(table.send(seat, { type: 'rematch' }));
    const { matchId } = table.attend().view.rematch;
    expect(highcard.summary(table.memory.match(matchId))).toMatchObject({ players: ['p1', 'p2', 'p0'], private: true });
    expect(table.due()).toBeNull();
  });
});

describe('a bot', () => {
  it.each([5, 6, 7, 9, 10, 11])('finds the winning move from %i stones by search', (left) => {
    const { view, moves } = seated(
      withSetup(nim, () => ({ left, next: 0 }))!,
      2,
    ).look(0);
    expect(nim.bot!(view, 'bot-hard-1', seededRandom(left), moves)).toEqual({ type: 'take', count: left % 4 });
  });

  it("of the game's own is given its seat's view, and nothing more", () => {
    const bot = jest.fn();
    const moves = { pass: { play: (state: any) => state }, fold: { play: (state: any) => state } };
    const game = round({
      moves,
      legalMoves: () => [{ type: 'pass' }, { type: 'fold' }],
      view: (_: any, { seat }: any) => ({ seat }),
      bot,
    });
    const { view, moves: legal } = seated(game, 2).look(0);
    game.bot!(view, 'bot-hard-1', seededRandom(1), legal);
    expect(bot.mock.calls).toEqual([[{ seat: 0 }, legal, expect.anything()]]);
  });
});

it('simulated players finish tables of every size', async () => {
  const memory = inMemory(highcard);
  for (let seed = 0; seed < 6; seed++) {
    const seats = (clock: () => number) => [0, 1, 2, 3, 4].map((seat) => memory.seat(person(`p${seat}`), clock));
    await runParty(highcard, {
      random: seededRandom(seed),
      published: memory.published,
      level: null,
      from: 0,
      to: 30 * DAY,
      seats,
    });
  }
  const ids = new Set(memory.log.map(({ events }) => events[0]!.step!.matchId));
  const sizes = [...ids].map((id) => highcard.summary(memory.match(id)).placings!.length);
  expect(new Set(sizes)).toEqual(new Set([3, 4, 5]));
});
