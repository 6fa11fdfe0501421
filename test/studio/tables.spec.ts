import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { DAY, HOUR, SECOND } from '#game/time';
import type { MatchRef } from '#protocol/index';
import { deleteAccount, getLeaderboard, getMatchRating, getProfile, listMatches, listTurns } from '#protocol/routes';
import { ManualClock } from '../support/clock';
import { project, testGame } from '../support/config';
import { eventually } from '../support/eventually';
import type bids from '../support/games/bids';
import type highcard from '../support/games/highcard';
import type lights from '../support/games/lights';
import type nim from '../support/games/nim';
import type tug from '../support/games/tug';
import type wide from '../support/games/wide';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';
import { playersOf, seatAll, type PlayerOf } from '../support/tables';

type Own = typeof bids | typeof highcard | typeof lights | typeof nim | typeof tug | typeof wide;
type Player = PlayerOf<Own>;
type Table = MatchRef<'bids' | 'highcard' | 'nim' | 'tug'>;

const ROOT = join(__dirname, '../..');
const files = ['bids.ts', 'highcard.ts', 'lights.ts', 'nim.ts', 'tug.ts', 'wide.ts'].map(testGame);
const { config, data } = project([...files, join(ROOT, 'examples/duel/game.ts'), 'mineseeker', 'collapse', 'wordplay']);
const clock = new ManualClock();
let server: TestServer;
const start = async () => (server = await startTestServer({ clock, config, data }));
beforeAll(start);
afterAll(() => server.stop());

type Eight = [Player, Player, Player, Player, Player, Player, Player, Player];
const players = async (count: number) => (await playersOf<Own>(server, count)) as Eight;
const as = (token?: string | null) => server.client(token ?? undefined) as unknown as Player;
const look = (table: Table) => as().match(table);
const becomes = (table: Table, wanted: object) =>
  eventually(async () => expect(await look(table)).toMatchObject(wanted), 30_000);
const placings = async (table: Table) => (await look(table)).players.map(({ placing }) => placing);
const seated = async (table: Table) => (await look(table)).players.map(({ id }) => id);
const idsOf = (some: readonly { id: string }[]) => some.map(({ id }) => id);
const refused = (code: string) => ({ code });
const rating = ({ id }: Table) => server.visitor.call(getMatchRating, { params: { id } });
const profile = async ({ id }: Player, game: string) =>
  (await server.visitor.call(getProfile, { params: { id } })).games[game]!;
const scores = (some: Player[], game: string) =>
  Promise.all(some.map(async (each) => (await profile(each, game)).standing?.score));

/** Lets the server's pauses before its own moves pass. */
const botsPlayUntil = (table: Table, wanted: object) =>
  eventually(async () => {
    const match = await look(table);
    if (match.view.turn.some((seat) => match.view.seats[seat]?.bot || match.view.seats[seat]?.gone)) clock.advance(600);
    expect(match).toMatchObject(wanted);
  });

const bid = (table: MatchRef<'bids'>, some: Player[], amounts: number[]) =>
  Promise.all(amounts.map((amount, seat) => some[seat]!.send(table, { type: 'bid', amount })));

describe('legal moves', () => {
  it('are those of the caller, each of which can be sent, and none out of turn', async () => {
    const [first, second, stranger] = await players(3);
    const table = await first.start('nim');
    expect(await first.moves(table)).toEqual([]);
    await second.send(table, { type: 'join' });
    const { body } = await server.http('GET', `/matches/${table.id}/moves`, { token: first.token });
    expect(body).toEqual({ items: [1, 2, 3].map((count) => ({ type: 'take', count })) });
    expect(await Promise.all([second, stranger, as()].map((each) => each.moves(table)))).toEqual([[], [], []]);

    for (let turn = 0; turn < 5; turn++) {
      const mover = turn % 2 ? second : first;
      await mover.send(table, (await mover.moves(table)).at(-1)!);
    }
    expect(await look(table)).toMatchObject({ status: 'finished', winnerId: first.id });
    expect([await first.moves(table), await second.moves(table)]).toEqual([[], []]);
  });

  it.each([
    ['lights', '1'],
    ['collapse', 'w1_01'],
  ] as const)("of an attempt at %s are its player's alone", async (game, level) => {
    const [player, stranger] = await players(2);
    const count = (await player.moves(await player.start(game, { level }))).length;
    expect(count).toBeGreaterThan(0);
    for (let index = 0; index < count; index++) {
      const attempt = await player.start(game, { level });
      expect(await stranger.moves(attempt)).toEqual([]);
      expect((await player.send(attempt, (await player.moves(attempt))[index]!)).seq).toBe(1);
    }
  });

  it('play Mine-Seeker to its end, and give away no word of WordPlay', async () => {
    const [red, blue] = await players(2);
    const duel = await red.start('mineseeker');
    let { view } = await blue.send(duel, { type: 'join' });
    while (view.turn) {
      const [mover, waiter] = view.turn === 'red' ? [red, blue] : [blue, red];
      expect(await waiter.moves(duel)).toEqual([]);
      // A bomb, whenever one is allowed.
      ({ view } = await mover.send(duel, (await mover.moves(duel)).at(-1)!));
    }
    expect(view.winner).toMatch(/red|blue/);
    expect(await red.moves(await red.start('wordplay'))).toEqual([]);
  });

  it('are refused for a match that does not exist, and with an unknown field', async () => {
    const [player] = await players(1);
    const { id } = await player.start('nim');
    expect((await server.http('GET', `/matches/${id}/moves?seat=1`)).body.code).toBe('unknown-field');
    const other = id.slice(0, -3) + (id.at(-3) === 'a' ? 'b' : 'a') + id.slice(-2);
    await expect(player.moves(other)).rejects.toMatchObject(refused('match-not-found'));
  });
});

describe('a table', () => {
  it.each([2, 3, 4, 5, 6, 7, 8])('of %i takes moves from every seat at once, and rates by placing', async (size) => {
    const all = await players(size);
    const table = await seatAll(all, 'bids');
    const answers = await bid(
      table,
      all,
      all.map((_, seat) => size - seat),
    );
    expect(answers.filter(({ status }) => status === 'finished')).toHaveLength(1);
    expect(await placings(table)).toEqual(all.map((_, seat) => seat + 1));
    expect(await rating(table)).toEqual({ rated: true, reason: null });
    const after = (await scores(all, 'bids')) as number[];
    expect(after).toEqual([...new Set(after)].sort((one, other) => other - one));
    expect(after[0]! - 1500).toBe(1500 - after.at(-1)!);
  });

  it('gives its last seat to one of those who rush for it', async () => {
    const [host, ...rest] = await players(6);
    const table = await host.start('bids', { seats: 3 });
    const tries = await Promise.allSettled(rest.map((each) => each.send(table, { type: 'join' })));
    const codes = tries.map((each) => (each.status === 'fulfilled' ? 'seated' : each.reason.code));
    expect(codes.sort()).toEqual(['match-full', 'match-full', 'match-full', 'seated', 'seated']);
  });

  it.each([
    ['bids', { seats: 1 }, /seats/],
    ['bids', { seats: 9 }, /seats/],
    ['tug', { seats: 5 }, /seats.*4, 6.*8/],
    ['bids', { turnSeconds: 4 }, /turnSeconds/],
    ['bids', { opponent: 'anyone', private: true }, /private/],
  ] as const)('of %s with %j is refused, with the cause', async (game, options, cause) => {
    const [host] = await players(1);
    await expect(host.start(game, options)).rejects.toMatchObject({
      code: 'invalid-start',
      message: expect.stringMatching(cause),
    });
  });

  it('lets equals tie, and calls it a draw when all do', async () => {
    const all = await players(4);
    const tied = await seatAll(all, 'bids');
    await bid(tied, all, [5, 2, 5, 1]);
    expect(await look(tied)).toMatchObject({ outcome: 'won', winnerId: null });
    expect(await placings(tied)).toEqual([1, 3, 1, 4]);
    const [one, second, other] = await scores(all, 'bids');
    expect([one === other, one! > second!]).toEqual([true, true]);

    const drawn = await seatAll(all, 'bids');
    await bid(drawn, all, [3, 3, 3, 3]);
    expect(await look(drawn)).toMatchObject({ outcome: 'drawn', winnerId: null });
    expect((await scores(all, 'bids'))[0]).toBeLessThan(one!);
    expect((await profile(all[0], 'bids')).record).toEqual([
      { opponents: 'human', won: 1, lost: 0, drawn: 1, undecided: 0 },
    ]);
  });

  it('places and rates team-mates together', async () => {
    const all = await players(6);
    const table = await seatAll(all, 'tug');
    for (const [seat, each] of all.entries()) await each.send(table, { type: 'pull', force: seat === 3 ? 2 : 1 });
    expect((await look(table)).view.seats.map(({ team }) => team)).toEqual([0, 1, 0, 1, 0, 1]);
    expect(await placings(table)).toEqual([2, 1, 2, 1, 2, 1]);
    const { items } = await server.visitor.call(getLeaderboard, { params: { game: 'tug' } });
    expect(items.map(({ rank }) => rank)).toEqual([1, 1, 1, 4, 4, 4]);
    expect(
      items
        .slice(0, 3)
        .map(({ player }) => player.id)
        .sort(),
    ).toEqual(idsOf([all[1], all[3], all[5]]).sort());
  });

  it('that is private is found only by its players and the designer, and so is its rematch', async () => {
    const all = await players(4);
    const play = async (table: MatchRef<'tug'>) => {
      for (const [seat, each] of all.entries()) await each.send(table, { type: 'pull', force: seat ? 1 : 2 });
      return table;
    };
    const [open, hidden] = [
      await play(await seatAll(all, 'tug')),
      await play(await seatAll(all, 'tug', { private: true })),
    ];
    for (const each of all) await each.send(hidden, { type: 'rematch' });
    await becomes(hidden, { view: { rematch: { matchId: expect.any(String) } } });
    const rematchId = (await look(hidden)).view.rematch.matchId!;

    const found = async (client: Pick<Player, 'text'>) => {
      const texts = [
        await client.text(listMatches, { query: { player: all[0].id } }),
        await client.text(getProfile, { params: { id: all[0].id } }),
      ];
      return texts.map((text) => [open.id, hidden.id, rematchId].filter((id) => text.includes(id)).length);
    };
    expect(await found(server.visitor)).toEqual([1, 1]);
    expect(await found(all[0])).toEqual([3, 2]);
    expect(await found(server.designer)).toEqual([3, 2]);
  });
});

describe('quick match', () => {
  const quick = (player: Player, seats: number, commandId?: string) =>
    player.start('bids', { opponent: 'anyone', seats, commandId });

  it('seats a crowd by the size that each asks for, and tells those who waited', async () => {
    const crowd = await players(14);
    const socket = await openSocket(server.url, crowd[0].token);
    const first = await quick(crowd[0], 3);
    const tables = [first, ...(await Promise.all(crowd.slice(1).map((each, index) => quick(each, index < 5 ? 3 : 4))))];
    const full = await Promise.all([...new Set(idsOf(tables))].map((id) => look({ id, game: 'bids' })));
    expect(full.map(({ status, players }) => `${status} ${players.length}`).sort()).toEqual([
      'playing 3',
      'playing 3',
      'playing 4',
      'playing 4',
    ]);
    expect(tables.map(({ view }) => view.size)).toEqual(crowd.map((_, index) => (index < 6 ? 3 : 4)));
    await eventually(() =>
      expect(socket.of('matchStarted')).toEqual([{ game: 'bids', matchId: first.id, mode: 'quick' }]),
    );
    expect((await quick(crowd[0], 3)).id).toBe(first.id);
    socket.close();
  });

  it('frees the seat of one who leaves, or asks for another size', async () => {
    const [host, leaver, fickle, ...rest] = await players(7);
    const table = await quick(host, 5);
    for (const each of [leaver, fickle]) await quick(each, 5);
    await leaver.send(table, { type: 'resign' });
    const other = await quick(fickle, 6);
    expect([await seated(table), await seated(other)]).toEqual([[host.id], [fickle.id]]);
    for (const each of rest) await quick(each, 5);
    expect(await look(table)).toMatchObject({ status: 'playing' });
    expect((await leaver.call(listMatches, { query: { player: leaver.id } })).items).toEqual([]);
    expect((await fickle.send(other, { type: 'resign' })).view.outcome).toBe('cancelled');
  });

  it('starts no clock for one who has gone away', async () => {
    const [away, stays, third, fourth] = await players(4);
    const table = await quick(away, 3);
    await quick(stays, 3);
    clock.advance(31 * SECOND);
    await stays.match(table);
    for (const each of [third, fourth]) await quick(each, 3);
    expect(await seated(table)).toEqual(idsOf([stays, third, fourth]));
  });

  it('lets one who resigned look for another table while the first plays on', async () => {
    const all = await players(3);
    const [table] = await Promise.all(all.map((each) => quick(each, 3)));
    await all[1].send(table!, { type: 'resign' });
    const next = await quick(all[1], 3, 'again');
    expect([next.status, (await look(table!)).status]).toEqual(['waiting', 'playing']);
    expect((await quick(all[1], 3, 'again')).id).toBe(next.id);
    await all[1].send(next, { type: 'resign' });
  });
});

describe('bots', () => {
  it('fill every other seat, play from hidden hands, and leave the match unrated', async () => {
    const [player] = await players(1);
    const table = await player.start('highcard', { opponent: 'bot', seats: 5, strength: 'easy' });
    expect(table.players.slice(1).map(({ name }) => name)).toEqual([1, 2, 3, 4].map((each) => `Easy bot ${each}`));
    for (let round = 0; round < 3; round++) {
      await botsPlayUntil(table, { view: { turn: [0] } });
      await player.send(table, (await player.moves(table))[0]!);
    }
    expect(await look(table)).toMatchObject({ status: 'finished', population: 'simulated' });
    expect(await rating(table)).toEqual({ rated: false, reason: 'bot' });
  });

  it('take the empty seats that the host gives them, and agree to a rematch', async () => {
    const [host, guest] = await players(2);
    const table = await seatAll([host, guest], 'bids', { seats: 4 });
    await expect(guest.send(table, { type: 'addBot' })).rejects.toMatchObject(refused('not-the-host'));
    await host.send(table, { type: 'addBot', strength: 'easy' });
    expect((await host.send(table, { type: 'addBot' })).status).toBe('playing');
    await bid(table, [host, guest], [1, 2]);
    await botsPlayUntil(table, { status: 'finished' });

    await guest.send(table, { type: 'rematch' });
    await host.send(table, { type: 'rematch' });
    await becomes(table, { view: { rematch: { matchId: expect.any(String) } } });
    const next = { ...table, id: (await look(table)).view.rematch.matchId! };
    expect(await seated(next)).toEqual([guest.id, 'bot-easy-1', 'bot-medium-2', host.id]);
    await botsPlayUntil(next, { view: { turn: [0, 3] } });
  });
});

describe('a player who goes', () => {
  it('loses a duel, which is rated only if both had moved', async () => {
    const [one, other] = await players(2);
    const early = await seatAll([one, other], 'nim');
    await other.send(early, { type: 'resign' });
    expect(await look(early)).toMatchObject({ outcome: 'resigned', winnerId: one.id });
    expect(await rating(early)).toEqual({ rated: false, reason: 'too-short' });

    const late = await seatAll([one, other], 'nim');
    for (const each of [one, other]) await each.send(late, { type: 'take', count: 1 });
    await one.send(late, { type: 'resign' });
    expect(await scores([one, other], 'nim')).toEqual([1338, 1662]);
  });

  it('is played for at a larger table, placed last and rated so, by resigning or by deleting the account', async () => {
    const all = await players(4);
    const table = await seatAll(all, 'bids');
    await all[2].send(table, { type: 'bid', amount: 8 });
    await all[2].send(table, { type: 'resign' });
    await expect(all[2].send(table, { type: 'resign' })).rejects.toMatchObject(refused('seat-forfeited'));
    await all[0].send(table, { type: 'bid', amount: 1 });
    await all[3].call(deleteAccount);
    await botsPlayUntil(table, { view: { turn: [1] } });
    await all[1].send(table, { type: 'bid', amount: 2 });
    expect(await placings(table)).toEqual([2, 1, 4, 3]);
    expect((await scores([all[2]], 'bids'))[0]).toBeLessThan(1500);
    await expect(all[0].send(table, { type: 'rematch' })).rejects.toMatchObject(refused('no-opponent'));
  });

  it('can turn a rematch down', async () => {
    const all = await players(3);
    const table = await seatAll(all, 'bids');
    await bid(table, all, [1, 2, 3]);
    for (const each of all.slice(1)) await each.send(table, { type: 'rematch' });
    expect((await all[0].send(table, { type: 'declineRematch' })).view.rematch).toEqual({ askedBy: [], matchId: null });
  });
});

describe('watching and replays', () => {
  it("give each seat its own view at every step, and a spectator's to anyone who asks", async () => {
    const all = await players(3);
    const table = await seatAll(all, 'highcard');
    const watchers = [all[1], as()].map((client) => {
      const seen: { seq: number; view: object; moves: readonly object[] }[] = [];
      client.watch(table, { onView: (each) => seen.push(each) });
      return seen;
    });
    await eventually(() => expect(watchers.map(({ length }) => length)).toEqual([1, 1]));
    const round = () => Promise.all(all.map(async (each) => each.send(table, (await each.moves(table))[0]!)));
    const dealt = await Promise.all(all.map(async (each) => (await each.match(table)).view.state!.hand));
    await round();
    await eventually(() => expect(watchers.map(({ length }) => length)).toEqual([4, 4]));

    const [own, spectator] = [await all[1].replay(table), await all[1].replay(table, { as: 'spectator' })];
    expect(watchers.map((seen) => seen.map(({ view }) => view))).toEqual(
      [own, spectator].map(({ steps }) => steps.slice(2).map(({ view }) => view)),
    );
    expect(spectator).toEqual(await as().replay(table));
    expect([own.steps[2]!.view.state, spectator.steps[2]!.view.state]).toMatchObject([
      { hand: dealt[1], allHands: null },
      { hand: null, allHands: null },
    ]);
    expect([watchers[0]!.at(-1)!.moves, watchers[1]!.at(-1)!.moves]).toEqual([await all[1].moves(table), []]);
    const movesIn = ({ steps }: typeof own) =>
      steps.flatMap(({ events }) => events.flatMap((event) => ('move' in event && event.move) || []));
    expect([movesIn(own), movesIn(spectator)]).toEqual([[{ type: 'pick', card: dealt[1]![0] }], []]);

    await round();
    await round();
    // With hindsight, each step shows what the game shows once it has ended.
    expect((await as().replay(table)).steps[2]!.view.state).toMatchObject({ hand: null, allHands: dealt });
  });

  it("come whole when a match's views are far more than a socket's backlog", async () => {
    const [player] = await players(1);
    const attempt = await player.start('wide', { level: '1' });
    const walk = () => player.send(attempt, { type: 'walk' });
    for (let made = 0; made < 40; made++) await walk();
    const { body } = await server.http('GET', `/matches/${attempt.id}/replay?colour=red`);
    expect(body).toMatchObject({ id: attempt.id, seq: 40, warnings: [expect.stringContaining('colour')] });
    expect(body.steps.map(({ view }) => view.state)).toEqual(
      Array.from({ length: 41 }, (_, at) => ({ ...attempt.view.state, at })),
    );

    const socket = await openSocket(server.url);
    await Promise.all([socket.ask('watch', { matchId: attempt.id, after: 0, views: true }), walk(), walk()]);
    const steps = await socket.stepsUpTo(42);
    expect(steps.map(({ view }) => view.state.at)).toEqual(Array.from({ length: 42 }, (_, index) => index + 1));
    socket.close();
  });
});

describe('whose turn it is', () => {
  it("is listed across a player's games, the longest wait first, and announced as it comes", async () => {
    const [player, other, third] = await players(3);
    const told: string[] = [];
    player.live.on('yourTurn', ({ matchId }) => told.push(matchId));
    await eventually(() => expect(player.live.connection).toBe('open'));
    const turns = async () => idsOf((await player.call(listTurns)).items);

    await player.start('nim');
    await player.start('lights', { level: '1' });
    const duel = await seatAll([other, player], 'nim');
    expect(await turns()).toEqual([]);
    const table = await seatAll([other, player, third], 'bids');
    await other.send(table, { type: 'bid', amount: 1 });
    clock.advance(SECOND);
    await other.send(duel, { type: 'take', count: 1 });
    clock.advance(SECOND);
    const mines = await other.start('mineseeker');
    let { view } = await player.send(mines, { type: 'join' });
    while (view.turn === 'red') ({ view } = await other.send(mines, (await other.moves(mines))[0]!));

    expect(await turns()).toEqual(idsOf([table, duel, mines]));
    await eventually(() => expect(told).toEqual(idsOf([table, duel, mines])));
    await player.send(table, { type: 'bid', amount: 1 });
    await player.send(mines, { type: 'resign' });
    expect(await turns()).toEqual([duel.id]);
    expect((await server.http('GET', '/me/turns')).status).toBe(401);
  });
});

describe('a command with its own commandId', () => {
  it('takes effect once, for a start and in a career', async () => {
    const [player] = await players(1);
    const twice = async <Value>(call: () => Promise<Value>) => [await call(), await call()] as const;
    const tables = await twice(() => player.start('nim', { commandId: 'table' }));
    const attempts = await twice(() => player.start('lights', { level: '1', commandId: 'attempt' }));
    const visits = await twice(() => player.sendToCareer('wordplay', { type: 'visit', commandId: 'visit' }));
    for (const [first, second] of [tables, attempts, visits]) expect(second).toEqual(first);
    expect(visits[1].events).not.toEqual([]);
  });
});

it("runs the manual's example of the client", async () => {
  // Inside the package, where `kibitz/client` is the package's own export.
  const outfile = join(ROOT, '.cache/client-example.mjs');
  buildSync({ entryPoints: [join(ROOT, 'docs/examples/client.ts')], outfile });
  const { stdout } = await promisify(execFile)(process.execPath, [outfile, server.url]);
  expect(stdout).toBe('It is not your turn.\nAda won with 4 in a row, in 21 steps.\n');
});

describe('a clock', () => {
  const endsIn = (ms: number) => new Date(clock.now() + ms).toISOString();

  it('of seconds runs for each seat that may move, and the table plays on without the late', async () => {
    const all = await players(3);
    const table = await seatAll(all, 'bids', { turnSeconds: 5 });
    const deadline = endsIn(5 * SECOND);
    clock.advance(4 * SECOND);
    await bid(table, all, [1, 2]);
    expect((await look(table)).view.seats.map(({ turnEndsAt }) => turnEndsAt)).toEqual([null, null, deadline]);
    clock.advance(SECOND);
    await becomes(table, { view: { seats: [{ gone: null }, { gone: null }, { gone: 'timed-out' }] } });
    await botsPlayUntil(table, { status: 'finished' });
    expect(await placings(table)).toEqual([2, 1, 3]);
  });

  it('of days outlasts a restart, which takes nothing from it or from a clock of seconds', async () => {
    const [one, other] = await players(2);
    const slow = await seatAll([one, other], 'nim', { turnSeconds: 3 * 86_400 });
    await one.send(slow, { type: 'take', count: 1 });
    clock.advance(DAY);
    const fast = await seatAll([one, other], 'nim', { turnSeconds: 10 });
    const withBot = await one.start('nim', { opponent: 'bot' });
    await one.send(withBot, { type: 'take', count: 1 });
    await server.stop();
    clock.advance(5 * DAY);
    await start();

    await becomes(fast, { status: 'playing', view: { seats: [{ turnEndsAt: endsIn(10 * SECOND) }, {}] } });
    await becomes(slow, { status: 'playing', view: { seats: [{}, { turnEndsAt: endsIn(2 * DAY) }] } });
    await becomes(withBot, { seq: 2 });
    clock.advance(2 * DAY - HOUR);
    await becomes(fast, { outcome: 'timed-out', winnerId: other.id });
    expect(idsOf((await as(other.token).call(listTurns)).items)).toEqual([slow.id]);
    clock.advance(HOUR);
    await becomes(slow, { outcome: 'timed-out', winnerId: one.id });
  });
});
