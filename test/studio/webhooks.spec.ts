import * as api from '#protocol/routes';
import { project, testGame } from '../support/config';
import { beat, startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { isSignedWith, newSecret, startReceiver, type Receiver } from '../support/receiver';
import { publish } from './team/world';

const nextSecret = newSecret();
let server: SpawnedServer;
let main: Receiver;
/** It takes each request, and never answers. */
let hanging: Receiver;
beforeAll(async () => {
  [main, hanging] = [await startReceiver(), await startReceiver()];
  hanging.answer = () => null;
  const receivers = [
    { url: `${main.url}?key=hush`, secret: `${main.secret} ${nextSecret}` },
    { url: hanging.url, secret: hanging.secret, events: ['turn.started'] },
  ];
  const { config } = project(['mineseeker', 'collapse', 'wordplay', testGame('nim.ts')]);
  server = await spawnServer({ config, env: { KIBITZ_WEBHOOKS: JSON.stringify(receivers) } });
});
afterEach(() => void (main.answer = () => 204));
afterAll(async () => {
  await server.stop();
  for (const receiver of [main, hanging]) receiver.stop();
});

const deliveries = (query = {}) => server.designer.call(api.listDeliveries, { query });
const announce = (note: string) => publish(server.designer as any, 'wordplay', {}, { note });
const attemptsAt = (note: string) => main.requests.filter(({ data }) => data.note === note);
const deliveryOf = async (note: string) => (await deliveries()).items.find(({ body }) => body.includes(note));

it('tells of turns, a result and an achievement once each, though another receiver hangs', async () => {
  const [winner, loser] = [await server.player('Winner'), await server.player('Loser')];
  const matchId = await beat(server, winner, loser);
  await winner.send({ id: matchId, game: 'mineseeker' }, { type: 'rematch' });
  expect((await main.accepted('match.finished', { matchId })).data).toEqual({
    game: 'mineseeker',
    matchId,
    mode: expect.any(String),
    level: null,
    outcome: 'resigned',
    winnerId: winner.id,
    players: [winner, loser].map(({ id }, seat) => ({ id, score: expect.any(Number), placing: seat + 1 })),
  });
  for (const { id } of [winner, loser]) await main.accepted('turn.started', { matchId, playerId: id });

  const { words } = (await server.designer.call(api.getLevel, { params: { game: 'wordplay', id: '1' } })) as any;
  const duel = await startDuel(server, { players: [winner, loser] });
  await duel.move(256);
  const board = await winner.start('wordplay', { level: 1 });
  for (const word of words) await winner.send(board, { type: 'word', word }).catch(() => 'It completed by itself.');
  await main.accepted('match.finished', { game: 'wordplay', matchId: null, level: '1', outcome: 'solved' });
  await eventually(async () => {
    const profiles = await Promise.all(
      [winner, loser].map((each) => each.call(api.getProfile, { params: { id: 'me' } })),
    );
    const earned = profiles.flatMap(({ player, achievements }) =>
      achievements.flatMap(({ id, earnedAt }) => (earnedAt ? `${player.id} ${id} ${earnedAt}` : [])),
    );
    const told = main.requests.filter(({ type }) => type === 'achievement.earned');
    expect(earned).not.toEqual([]);
    expect(
      told.map(({ data, body }) => `${data.playerId} ${data.achievement} ${JSON.parse(body).timestamp}`).sort(),
    ).toEqual(earned.sort());
  });
  expect(main.requests.filter(({ type, data }) => type === 'match.finished' && data.matchId === matchId)).toHaveLength(
    1,
  );
  const bodies = main.requests.map(({ body }) => body).join();
  for (const hidden of ['Winner', board.id, ...words.map((word) => `"${word}"`)]) expect(bodies).not.toContain(hidden);
  expect(new Set(hanging.requests.map(({ type }) => type))).toEqual(new Set(['turn.started']));
});

it("keeps a private table's id to itself, and says nothing of playtests or simulated play", async () => {
  await server.designer.send(await server.designer.start('collapse', { level: 'w1_01' }), { type: 'quit' });
  const { id } = await server.designer.call(api.startSimulation, { body: { game: 'mineseeker', players: 2 } });
  await eventually(async () =>
    expect((await server.designer.call(api.getSimulation, { params: { id } })).status).not.toBe('running'),
  );
  const [host, guest]: any[] = [await server.player(), await server.player()];
  const table = await host.start('nim', { private: true });
  await guest.send(table, { type: 'join' });
  await guest.send(table, { type: 'resign' });
  await main.accepted('turn.started', { game: 'nim', matchId: null });
  await main.accepted('match.finished', { game: 'nim', matchId: null, winnerId: host.id });
  expect(main.requests.filter(({ body }) => body.includes(table.id) || /sim_|playtest/.test(body))).toEqual([]);
});

it('tells of what is published from its first start on, signed with each secret', async () => {
  const { version } = await announce('Straße 🏅');
  await server.designer.call(api.withdrawLevel, { params: { game: 'collapse', id: 'w2_11' } });
  await main.accepted('rules.published', { game: 'wordplay', version, note: 'Straße 🏅' });
  await main.accepted('levels.published', { game: 'collapse', kind: 'withdrawal' });
  expect(main.requests.filter(({ type }) => type.endsWith('.published'))).toHaveLength(2);
  for (const request of main.requests) {
    expect([main.secret, nextSecret, hanging.secret].map((secret) => isSignedWith(secret, request))).toEqual([
      true,
      true,
      false,
    ]);
    expect(api.webhookData[request.type].strict().safeParse(request.data).error).toBeUndefined();
  }
});

it('tries again under the same id, ever later, follows no redirect, and shows how it goes', async () => {
  const statuses = [500, 307];
  main.answer = () => statuses.shift() ?? 204;
  await announce('retried');
  await main.accepted('rules.published', { note: 'retried' });
  const [first, second, third, ...more] = attemptsAt('retried');
  expect([more, new Set([first, second, third].map(({ headers }) => headers['webhook-id'])).size]).toEqual([[], 1]);
  expect([second.at - first.at >= 1000, third.at - second.at >= 3000]).toEqual([true, true]);
  expect(Number(third.headers['webhook-timestamp'])).toBeGreaterThan(Number(first.headers['webhook-timestamp']));
  await eventually(async () =>
    expect(await deliveryOf('retried')).toMatchObject({
      id: first.headers['webhook-id'],
      state: 'delivered',
      attempts: 3,
      result: 'HTTP 204',
    }),
  );

  main.answer = () => 410;
  await announce('unwanted');
  await eventually(async () =>
    expect((await deliveries({ state: 'failed' })).items).toMatchObject([{ result: 'HTTP 410' }]),
  );
  const { receivers, items, next } = await deliveries({ limit: 3 });
  expect(receivers).toMatchObject([
    { url: main.url, pending: 0 },
    { url: hanging.url, events: ['turn.started'] },
  ]);
  expect([...items, ...(await deliveries({ limit: 3, cursor: next })).items]).toEqual(
    (await deliveries({ limit: 6 })).items.map(({ id }) => expect.objectContaining({ id })),
  );
  expect(await (await fetch(`${server.url}/metrics`)).text()).toContain(
    `kibitz_webhooks_pending{receiver="${receivers[1]!.id}"} ${receivers[1]!.pending}`,
  );
  expect(server.everLogged()).not.toMatch(/hush|whsec_/);
});

it('resumes after kill -9, with what was in flight and what it had not yet found', async () => {
  main.answer = () => null;
  await announce('in flight');
  await eventually(() => expect(attemptsAt('in flight')).toHaveLength(1));
  await announce('just stored');
  await server.kill();
  main.answer = () => 204;
  await server.restart();
  for (const note of ['in flight', 'just stored']) await main.accepted('rules.published', { note });
  expect(attemptsAt('retried')).toHaveLength(3);
  expect(await server.kill('SIGTERM')).toBe(0);
});
