import { openPostgres } from '../../apps/server/src/database/database';
import { KurrentDouble } from '../store/kurrent-double';
import { eventually } from '../support/eventually';
import type { SpawnedServer } from '../support/process';
import { openSocket } from '../support/socket';
import { startBalancer } from './support/balancer';
import { clusterOf, type Cluster } from './support/cluster';
import { coveredCells, expectNothingLostOrDoubled, startLoad } from './support/load';
import { startPostgres, type Postgres } from './support/postgres';

let postgres: Postgres;
beforeAll(async () => (postgres = await startPostgres()));
afterAll(() => postgres.remove());

describe.each(['PostgreSQL', 'a double of KurrentDB'])('two replicas with the log in %s', (log) => {
  let double: KurrentDouble | undefined;
  let database: string;
  let cluster: Cluster;
  let one: SpawnedServer, two: SpawnedServer;

  beforeAll(async () => {
    database = await postgres.newDatabase();
    if (log !== 'PostgreSQL') double = await new KurrentDouble().start();
    cluster = clusterOf({ KIBITZ_STORE_URL: double?.url ?? database, KIBITZ_DATABASE_URL: database });
    // Without Kafka, each replica's projector follows the log itself.
    [one, two] = await cluster.start('all', 'all');
  });

  afterAll(async () => {
    await cluster.stop();
    double?.stop();
  });

  /** Red is on one replica and blue on the other. */
  async function duel(options = {}) {
    const seats = { red: await one.player(), blue: await two.player() };
    const match = await seats.red.start('mineseeker', options);
    const { view } = await seats.blue.send(match, { type: 'join' });
    return { seats, match, view, token: seats[view.turn!].token };
  }

  const appendsOf = async ({ id }: { id: string }) =>
    (await cluster.log()).filter(({ events }) => events[0].step?.matchId === id);

  it('finish every match when one is killed and both are replaced under load', async () => {
    const balancer = await startBalancer([one, two]);
    const load = await startLoad(balancer.url, 4);
    try {
      await load.goesOn();
      double?.appendFaults.push('lose-reply', 'not-leader', 'drop', 'lose-reply');
      double?.breakSubscriptions('end');
      await one.restart();
      await load.goesOn();
      for (const replica of [two, one]) {
        expect(await replica.kill('SIGTERM')).toBe(0);
        await replica.restart();
        await load.goesOn();
      }
      expectNothingLostOrDoubled(await load.finish(), await cluster.log());
    } finally {
      load.stop();
      balancer.stop();
    }
  });

  it('published the shipped rules once, though they started together', async () => {
    for (const game of ['mineseeker', 'collapse', 'wordplay']) {
      expect((await two.http('GET', `/rules/${game}`)).body.version).toBe(1);
    }
  });

  it('store an offline attempt once, and give its first answer, whichever of them it is sent to', async () => {
    const player = await one.player();
    const moves = [
      { type: 'hint', at: 5 },
      { type: 'push', x: 1, y: 1, direction: 'right' },
    ];
    const body = { game: 'collapse', commandId: 'commute', level: 'w1_01', moves };
    const answers = await Promise.all(
      [one, two, two, one].map((replica) => replica.http('POST', '/matches/offline', { token: player.token, body })),
    );
    const match = answers[0]!.body;
    expect(match).toMatchObject({ outcome: 'solved', seq: 2 });
    expect(answers.map((answer) => answer.body)).toEqual(Array(4).fill(match));
    const stored = (await cluster.log()).filter(({ actor }) => actor === player.id);
    expect(stored.map(({ events }) => events.map(({ step }) => step!.claimedAt))).toEqual([
      [null, 5, null, null, null],
    ]);
  });

  it("show opponents each other's moves", async () => {
    const { seats, match, view: first } = await duel();
    const seen = { red: [] as number[], blue: [] as number[] };
    for (const side of ['red', 'blue'] as const) {
      seats[side].watch(match.id, { after: 1, onStep: ({ seq }) => seen[side].push(seq) });
    }
    for (let view = first, moves = 0; moves < 6; moves++) {
      ({ view } = await seats[view.turn!].send(match, { type: 'reveal', ...coveredCells(view)[0] }));
    }
    await eventually(() => expect(seen).toEqual({ red: [2, 3, 4, 5, 6, 7], blue: [2, 3, 4, 5, 6, 7] }));
  });

  it('apply one of two moves sent at once, and plainly refuse the other', async () => {
    for (let round = 0; round < 5; round++) {
      const { match, token } = await duel();
      const answers = await Promise.all(
        [one, two].map((replica, n) => {
          const body = { commandId: `race-${n}`, type: 'reveal', row: 15 * n, col: 15 * n, seq: 1 };
          return replica.http('POST', `/matches/${match.id}/commands`, { token, body });
        }),
      );
      expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
      for (const replica of [one, two]) expect((await replica.visitor.match(match.id)).seq).toBe(2);
    }
  });

  it('give a command that is resent elsewhere the same answer, and store it once', async () => {
    const { match, token } = await duel();
    const body = { commandId: 'once', type: 'reveal', row: 3, col: 3 };
    const send = (replica: SpawnedServer) => replica.http('POST', `/matches/${match.id}/commands`, { token, body });
    const answers = [...(await Promise.all([send(one), send(two)])), await send(two), await send(one)];
    expect(answers.map(({ status, body }) => [status, body])).toEqual(Array(4).fill([200, answers[0].body]));
    expect(await appendsOf(match)).toHaveLength(3);
  });

  it('seat two players who ask different replicas for a quick match together', async () => {
    const players = [await one.player(), await two.player()];
    const [a, b] = await Promise.all(players.map((player) => player.start('mineseeker', { opponent: 'anyone' })));
    expect(a.id).toBe(b.id);
    await players[0].send(a, { type: 'resign' });
  });

  it('keep offering a quick match that its owner watches on the other replica, and tell them when it begins', async () => {
    const owner = await one.player();
    const { id } = await owner.start('mineseeker', { opponent: 'anyone' });
    const socket = await openSocket(one.url, owner.token);
    await socket.ask('watch', { matchId: id });
    const pool = await openPostgres(database);
    await pool.query('update quick_tickets set seen_at = 0');
    await eventually(async () =>
      expect((await pool.query('select 1 from quick_tickets where seen_at > 0')).rowCount).toBe(1),
    );
    await pool.end();

    const match = await (await two.player()).start('mineseeker', { opponent: 'anyone' });
    expect(match.id).toBe(id);
    await eventually(() => expect(socket.of('matchStarted')).toMatchObject([{ matchId: id }]));
    socket.close();
    await owner.send(match, { type: 'resign' });
  });

  it('both use rules that one of them published', async () => {
    const body = { baseVersion: 1, changes: { edgeMinePoints: 2 }, note: 'Edges pay more' };
    expect((await one.http('POST', '/rules/mineseeker', { token: one.designer.token, body })).body.version).toBe(2);
    const player = await two.player();
    await eventually(async () => expect((await player.start('mineseeker')).rulesVersion).toBe(2));
    expect((await two.http('POST', '/rules/mineseeker', { token: two.designer.token, body })).status).toBe(409);
  });

  it("fire a deadline once, and make each of a bot's moves once", async () => {
    const { match: timed } = await duel({ turnSeconds: 5 });
    const player = await one.player();
    const match = await player.start('mineseeker', { opponent: 'bot', strength: 'easy' });
    for (let moves = 0; moves < 4; moves++) {
      const { view } = await eventually(async () => {
        const now = await two.visitor.match<'mineseeker'>(match.id);
        expect(now.view.turn).toBe('red');
        return now;
      });
      await player.send(match, { type: 'reveal', ...coveredCells(view)[0] });
    }
    const { steps } = await two.visitor.replay<'mineseeker'>(match.id);
    const movers = steps.slice(1).map(({ playerId }) => (playerId === player.id ? 'red' : 'blue'));
    expect(movers).toEqual(steps.slice(0, -1).map(({ view }) => view.turn));
    expect(movers).toContain('blue');

    await eventually(async () => expect((await two.visitor.match(timed.id)).outcome).toBe('timed-out'));
    const types = (await appendsOf(timed)).flatMap(({ events }) => events.map(({ event }) => event.type));
    expect(types.filter((type) => type === 'MatchFinished')).toHaveLength(1);
  });

  it('leave read models that equal a rebuild', () => cluster.expectReadModelsToEqualRebuild());
});
