import { eventually } from '../support/eventually';
import type { SpawnedServer } from '../support/process';
import { openSocket } from '../support/socket';
import { clusterOf, metric, type Cluster } from './support/cluster';
import { coveredCells } from './support/load';
import { startPostgres, type Postgres } from './support/postgres';

let postgres: Postgres;
let cluster: Cluster;
let replicas: SpawnedServer[];

beforeAll(async () => {
  postgres = await startPostgres();
  const url = await postgres.newDatabase();
  cluster = clusterOf({ KIBITZ_STORE_URL: url, KIBITZ_DATABASE_URL: url });
  replicas = await cluster.start('api', 'api', 'api', 'api');
});

afterAll(async () => {
  await cluster.stop();
  await postgres.remove();
});

/** The one replica that keeps the schedule, and then the others. */
const byDuty = () =>
  eventually(async () => {
    const keeps = await Promise.all(replicas.map((replica) => metric(replica, 'schedule_keeper')));
    expect(keeps.filter(Boolean)).toHaveLength(1);
    return [...replicas.filter((_, index) => keeps[index]), ...replicas.filter((_, index) => !keeps[index])];
  });

async function duelOn(replica: SpawnedServer, options = {}) {
  const seats = { red: await replica.player(), blue: await replica.player() };
  const match = await seats.red.start('mineseeker', options);
  return { seats, match, ...(await seats.blue.send(match, { type: 'join' })) };
}

async function kill(replica: SpawnedServer) {
  await replica.kill();
  replicas = replicas.filter((each) => each !== replica);
}

it('moves the schedule to a replica that has players, and leaves the idle ones nothing to do', async () => {
  const [idle, busy, other] = await byDuty();
  await duelOn(busy);
  await eventually(async () => expect((await byDuty())[0]).toBe(busy));
  await duelOn(busy);
  await eventually(async () => expect(await metric(busy, 'scheduled_matches')).toBe(2));
  for (const replica of [idle, other]) expect(await metric(replica, 'scheduled_matches')).toBe(0);
});

it("tells a player's socket of what is stored elsewhere, though it watches nothing", async () => {
  const [home, away] = replicas;
  const seats = { red: await away.player(), blue: await away.player() };
  const sockets = {
    red: await openSocket(home.url, seats.red.token),
    blue: await openSocket(home.url, seats.blue.token),
  };
  const match = await seats.red.start('mineseeker', { turnSeconds: 120 });
  const { view } = await seats.blue.send(match, { type: 'join' });
  for (const socket of Object.values(sockets)) {
    await eventually(() => expect(socket.of('matchStarted')).toMatchObject([{ matchId: match.id }]));
  }

  const [first, second] = view.turn === 'red' ? (['red', 'blue'] as const) : (['blue', 'red'] as const);
  sockets[first].close();
  for (let now = view; now.turn === first;) {
    ({ view: now } = await seats[first].send(match, { type: 'reveal', ...coveredCells(now)[0] }));
  }
  await eventually(() => expect(sockets[second].of('yourTurn')).toMatchObject([{ matchId: match.id }]));

  await seats[second].start('wordplay');
  await eventually(() => expect(sockets[second].of('career')).toContainEqual({ game: 'wordplay' }));
  sockets[second].close();
});

it('shows a solo match to a spectator on another replica', async () => {
  const [home, away] = replicas;
  const player = await away.player();
  const match = await player.start('collapse', { level: 'w1_01' });
  const spectator = await openSocket(home.url);
  await spectator.ask('watch', { matchId: match.id });
  await player.send(match, { type: 'quit' });
  expect(await spectator.stepsUpTo(1)).toMatchObject([{ status: 'finished' }]);
  spectator.close();
});

it('fires the deadline of a match whose replica has died, also when the keeper has died too', async () => {
  const [keeper, writer, survivor] = await byDuty();
  const timesOut = ({ match }: { match: { id: string } }) =>
    eventually(async () => expect((await survivor.visitor.match(match.id)).outcome).toBe('timed-out'));

  const orphan = await duelOn(writer, { turnSeconds: 5 });
  await kill(writer);
  await timesOut(orphan);

  const unsaved = await duelOn(keeper, { turnSeconds: 5 });
  await kill(keeper);
  await timesOut(unsaved);
});
