import * as api from '#protocol/routes';
import { publish } from '../studio/team/world';
import { startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import type { SpawnedServer } from '../support/process';
import { startReceiver, type Receiver } from '../support/receiver';
import { openSocket } from '../support/socket';
import { clusterOf, type Cluster } from './support/cluster';
import { startPostgres, type Postgres } from './support/postgres';

let postgres: Postgres;
let cluster: Cluster;
let receiver: Receiver;
let one: SpawnedServer;
let other: SpawnedServer;
beforeAll(async () => {
  [postgres, receiver] = await Promise.all([startPostgres(), startReceiver()]);
  const url = await postgres.newDatabase();
  const KIBITZ_WEBHOOKS = JSON.stringify([{ url: receiver.url, secret: receiver.secret }]);
  cluster = clusterOf({ KIBITZ_STORE_URL: url, KIBITZ_DATABASE_URL: url, KIBITZ_WEBHOOKS });
  [one, other] = await cluster.start('api', 'api', 'projector');
});
afterAll(async () => {
  await cluster.stop();
  receiver.stop();
  await postgres.remove();
});

it("ends a revoked member's token, and stops a banned player, on the other replica's sockets too", async () => {
  const [member, player] = [await one.member('designer'), await one.player()];
  const [members, players] = [await openSocket(other.url, member.token), await openSocket(other.url, player.token)];
  await one.designer.call(api.revokeMember, { params: { id: member.id } });
  await one.designer.call(api.banPlayer, { params: { id: player.id }, body: { reason: 'Cheating' } });
  expect((await other.http('GET', '/me', { token: member.token })).status).toBe(401);
  expect((await other.http('POST', '/matches', { token: player.token, body: { game: 'mineseeker' } })).body.code).toBe(
    'banned',
  );
  expect(await members.closed).toBe(4401);
  await eventually(() => expect(players.of('banned')).toHaveLength(1));
  expect((await players.ask('start', { options: { game: 'mineseeker' } })).error.code).toBe('banned');
  players.close();
});

it.each([
  ['erased', api.erasePlayer, undefined],
  ['banned', api.banPlayer, { reason: 'Cheating' }],
])('gives no seat to a player whom the other replica has just %s', async (_, route, body) => {
  const [host, player] = [await one.player(), await one.player()];
  const { id: matchId } = await host.start('mineseeker');
  const socket = await openSocket(other.url, player.token);
  await one.designer.call(route as any, { params: { id: player.id }, body } as never);
  for (const [event, data] of [
    ['command', { matchId, command: { commandId: 'join', type: 'join' } }],
    ['start', { options: { game: 'mineseeker', opponent: 'anyone' } }],
  ] as const) {
    const answer = await Promise.race([socket.ask(event, data), socket.closed.then(() => ({ error: 'closed' }))]);
    expect(answer.error).toBeDefined();
  }
  expect((await host.match(matchId)).status).toBe('waiting');
  socket.close();
});

it('sends each webhook from one replica, and the other takes over when that one dies', async () => {
  const players = [await one.player(), await other.player()];
  const duel = await startDuel(one, { players });
  const { view } = await duel.move(256);
  await receiver.accepted('match.finished', { matchId: duel.id, winnerId: players[view.winner === 'red' ? 0 : 1]!.id });
  await receiver.accepted('achievement.earned', { game: 'mineseeker' });
  const ids = receiver.requests.map(({ headers }) => headers['webhook-id']);
  expect(ids).toEqual([...new Set(ids)]);

  const senders = [one, other].filter((replica) => replica.everLogged().includes('now sends the webhooks'));
  expect(senders).toHaveLength(1);
  const survivor = senders[0] === one ? other : one;
  await senders[0]!.kill();
  await publish(survivor.designer as any, 'wordplay', {}, { note: 'taken over' });
  await receiver.accepted('rules.published', { note: 'taken over' });
  await eventually(async () => {
    const { items } = await survivor.designer.call(api.listDeliveries, { query: { limit: 1 } });
    expect(items).toMatchObject([{ type: 'rules.published', state: 'delivered' }]);
  });
});
