import * as protocol from '#protocol/routes';
import { pathOf, type Route } from '#protocol/route';
import { configOf, testGame } from '../support/config';
import { eventually } from '../support/eventually';
import type bury from '../support/games/bury';
import type safe from '../support/games/safe';
import type tug from '../support/games/tug';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';
import { playersOf, seatAll, type PlayerOf } from '../support/tables';

let server: TestServer;
beforeAll(async () => {
  // A demo, since it opens the most to visitors. One move throws on purpose, which would be logged.
  server = await startTestServer({
    config: configOf(testGame('bury.ts'), testGame('safe.ts'), testGame('tug.ts')),
    demo: true,
    logLevel: 'silent',
  });
});
afterAll(() => server.stop());

/** Taken from the declarations, so that a new route is searched too. */
const READS = Object.values<unknown>(protocol).filter((each): each is Route => (each as Route).method === 'GET');

const sorted = (cards: Iterable<number>) => [...new Set(cards)].sort();
const cardsIn = (text: string) =>
  sorted(Array.from(text.matchAll(/7,?700,?1\d\d/g), ([card]) => Number(card.replaceAll(',', ''))));

interface Subject {
  game: string;
  matchId: string;
  playerIds: string[];
}

/** Someone who keeps all that the server sends them, and watches the match both with views and without. */
async function witness(token: string | null, { game, matchId, playerIds }: Subject) {
  const answers: string[] = [];
  const sockets: Awaited<ReturnType<typeof openSocket>>[] = [];
  const http = async (method: string, path: string, body?: object) => {
    const answer = await server.http(method, path, { token, body });
    expect(answer.status).toBeLessThan(500);
    answers.push(answer.text);
    return answer;
  };
  const watch = async (after?: number) => {
    for (const views of [true, false]) {
      const socket = await openSocket(server.url, token);
      expect(await socket.ask('watch', { matchId, views, after })).toHaveProperty('result');
      sockets.push(socket);
    }
  };
  await watch();

  let sent = 0;
  return {
    send: (command: object) => http('POST', `/matches/${matchId}/commands`, { commandId: `c${++sent}`, ...command }),
    /** Asks every route, and gives each card that anything has held so far. */
    async cardsLearnt() {
      const queries = [{}, { format: 'csv' }, { as: 'spectator' }, { game, player: playerIds[0] }, { versions: 'all' }];
      for (const route of READS) {
        const ids = route.path.startsWith('/matches')
          ? [matchId]
          : route.path.startsWith('/players')
            ? playerIds
            : ['1'];
        const needed = { ...(route === protocol.getThreshold && { rule: 'buryPoints' }) };
        for (const query of queries.filter((each) => Object.keys(each).every((name) => route.query?.shape[name]))) {
          for (const id of ids) {
            await http('GET', pathOf(route, { params: { game, id }, query: { ...query, ...needed } }).slice(7));
          }
        }
      }
      for (const population of ['human', 'simulated']) {
        await http('POST', `/rules/${game}/preview`, { population, changes: { buryPoints: 5 } });
      }
      await watch(0);
      const { seq } = (await http('GET', `/matches/${matchId}`)).body;
      for (const socket of sockets) await socket.stepsUpTo(seq);
      return cardsIn(answers.join() + JSON.stringify(sockets.map(({ frames }) => frames)));
    },
    frames: () => sockets.flatMap(({ frames }) => frames),
    leave: () => sockets.forEach((socket) => socket.close()),
  };
}

describe('a card game', () => {
  let subject: Subject;
  let players: PlayerOf<typeof bury>[];
  let seats: Awaited<ReturnType<typeof witness>>[];
  let onlookers: typeof seats;
  let hands: number[][];
  const shown: number[] = [];

  beforeAll(async () => {
    players = await playersOf<typeof bury>(server, 3);
    subject = { game: 'bury', matchId: (await seatAll(players, 'bury')).id, playerIds: players.map(({ id }) => id) };
    seats = await Promise.all(players.map(({ token }) => witness(token, subject)));
    onlookers = await Promise.all([null, (await server.player()).token].map((token) => witness(token, subject)));
    hands = await Promise.all(
      players.map(async (each) => (await each.match<'bury'>(subject.matchId)).view.state!.hand!),
    );
  });
  afterAll(() => [...seats, ...onlookers].forEach((each) => each.leave()));

  async function expectEachToKnow(common: number[]) {
    for (const [seat, each] of seats.entries())
      expect(await each.cardsLearnt()).toEqual(sorted([...hands[seat]!, ...common]));
    for (const each of onlookers) expect(await each.cardsLearnt()).toEqual(sorted(common));
  }

  it("refuses another's card as it does one that nobody holds, and keeps what a fault says", async () => {
    const [held, unheld] = [
      await seats[0]!.send({ type: 'bury', card: hands[1]![0] }),
      await seats[0]!.send({ type: 'bury', card: 1 }),
    ];
    expect([held.body.code, held.text]).toEqual(['illegal-move', unheld.text]);
    expect((await seats[0]!.send({ type: 'spill' })).body.code).toBe('game-fault');
    expect((await seats[1]!.send({ type: 'bury', card: hands[1]![0] })).body.code).toBe('not-your-turn');
    expect((await onlookers[1]!.send({ type: 'bury', card: hands[0]![0] })).body.code).toBe('not-a-player');
  });

  it('tells each seat its own hand and what is public, and nothing more, while it is played', async () => {
    for (const [seat, each] of seats.entries()) {
      expect((await each.send({ type: 'bury', card: hands[seat]![0] })).status).toBe(200);
    }
    shown.push(hands[0]![1]!);
    await seats[0]!.send({ type: 'show', card: shown[0] });
    await expectEachToKnow(shown);
    // Even the names of a secret move, its fact and its bonus.
    expect(JSON.stringify(onlookers[0]!.frames())).not.toMatch(/"type":"bury"|Buried|BonusEarned|"points":[1-9]/);
  });

  it('shows the designer no more of the match than a spectator', async () => {
    const seen = [await server.designer.match(subject.matchId), await server.designer.replay(subject.matchId)];
    expect(cardsIn(JSON.stringify([seen, await server.designer.call(protocol.listMatches)]))).toEqual(shown);
  });

  it("gives a second player who sends the first one's commandId nothing of that answer", async () => {
    const { body } = await server.http('POST', `/matches/${subject.matchId}/commands`, {
      token: players[2]!.token,
      body: { commandId: 'c4', type: 'bury', card: hands[0]![0] },
    });
    expect(body.code).toBe('not-your-turn');
  });

  it('adds only what its view shows at the end, once it has ended', async () => {
    for (const seat of [1, 2]) await seats[seat]!.send({ type: 'bury', card: hands[seat]![1] });
    const { status, view } = await players[0]!.match<'bury'>(subject.matchId);
    expect(status).toBe('finished');
    await eventually(() => expect(seats[0]!.frames().map(({ event }) => event)).toContain('achievement'));
    await server.designer.call(protocol.publishRules, {
      params: { game: 'bury' },
      body: { baseVersion: 1, changes: { buryPoints: 2 } },
    });
    await expectEachToKnow([...shown, view.state!.prize!]);
  });

  it('keeps counters of secrets to their player and the designer', async () => {
    const params = { id: players[1]!.id };
    const keysFor = async (client: Pick<typeof server.visitor, 'call'>) =>
      (await client.call(protocol.getProfile, { params })).games.bury!.totals.map(({ key }) => key);
    const all = ['points', 'deepPoints', 'shows', 'burials', 'lastBuried'];
    expect([await keysFor(players[1]!), await keysFor(server.designer), await keysFor(players[0]!)]).toEqual([
      all,
      all,
      ['shows'],
    ]);

    const slice = 'game=bury&slice=measure:name%3DlastBuried%26min%3D1';
    for (const path of ['/analytics/bury/bonuses?population=human', `/matches?${slice}`]) {
      expect((await server.http('GET', path)).body.code).toBe('designer-only');
      expect((await server.http('GET', path, { token: server.designer.token })).status).toBe(200);
    }
    expect((await server.http('GET', '/analytics/bury/bonuses?population=simulated')).status).toBe(200);
    const predictions = async (client: typeof server.visitor) =>
      (await client.call(protocol.getRulesHistory, { params: { game: 'bury' } })).items[0]!.prediction;
    expect([await predictions(server.visitor), await predictions(server.designer)]).toMatchObject([
      null,
      { population: 'human' },
    ]);
  });
});

it("keeps a puzzle's secret from its player, and the player's moves from a spectator", async () => {
  const [player] = await playersOf<typeof safe>(server, 1);
  const { id } = await player!.start('safe', { level: '1' });
  const subject = { game: 'safe', matchId: id, playerIds: [player!.id] };
  const [own, onlooker] = [await witness(player!.token, subject), await witness(null, subject)];
  await own.send({ type: 'dial', number: 7_700_150 });
  // Lists also hold the card game's match, whose numbers are lower.
  const learntBy = async (each: typeof own) => (await each.cardsLearnt()).filter((number) => number >= 7_700_150);
  expect([await learntBy(own), await learntBy(onlooker)]).toEqual([[7_700_150], []]);
  await own.send({ type: 'quit' });
  expect(await learntBy(onlooker)).toEqual([]);
  expect(await server.designer.text(protocol.getLevel, { params: { game: 'safe', id: '1' } })).toContain('7700199');
  [own, onlooker].forEach((each) => each.leave());
});

it("names a private table in the designer's preview, and not in a visitor's", async () => {
  const players = await playersOf<typeof tug>(server, 4);
  const tables = [await seatAll(players, 'tug'), await seatAll(players, 'tug', { private: true })];
  for (const table of tables) for (const each of players) await each.send(table, { type: 'pull', force: 1 });
  const named = async (client: typeof server.visitor) => {
    const { changed } = await client.call(protocol.previewRules, {
      params: { game: 'tug' },
      body: { changes: { pullPoints: 2 } },
    });
    return tables.map((table) => changed.some(({ id }) => id === table.id));
  };
  expect([await named(server.designer), await named(server.visitor)]).toEqual([
    [true, true],
    [true, false],
  ]);
});
