import fc from 'fast-check';
import { clientFrames } from '#protocol/frames';
import { getPresence } from '#protocol/routes';
import { Peers } from '../../apps/server/src/live/peers';
import { Watches } from '../../apps/server/src/live/watches';
import { LIMITS } from '../../apps/server/src/settings/limits';
import { startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';

let server: TestServer;
const sockets: { close(): void }[] = [];
const connect = async (...args: [string?, object?] | [null, object]) => {
  const socket = await openSocket(server.url, ...args);
  sockets.push(socket);
  return socket;
};
beforeAll(async () => (server = await startTestServer({ origins: 'https://studio.example' })));
afterEach(() => sockets.splice(0).forEach((socket) => socket.close()));
afterAll(() => server.stop());

const seqs = (steps: { seq: number }[]) => steps.map(({ seq }) => seq);
const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

it('gives a spectator the same events as the replay, and no board', async () => {
  const duel = await startDuel(server);
  const spectator = await connect();
  expect((await spectator.ask('watch', { matchId: duel.id })).result).toMatchObject({ seq: 1, status: 'playing' });
  const { seq } = await duel.move(300);

  const { steps } = await duel.red.replay(duel.id);
  const statusAt = (step: number) => (step === seq ? 'finished' : 'playing');
  expect(await spectator.stepsUpTo(seq)).toEqual(
    steps.slice(2).map(({ seq, at, events }) => ({ matchId: duel.id, seq, at, events, status: statusAt(seq) })),
  );
});

it('resumes from any step while moves are being made, with no gap and no duplicate', async () => {
  const duel = await startDuel(server);
  await duel.move(6);
  const watchers = await Promise.all(range(0, 7).map(() => connect()));
  const moving = duel.move(15);
  const answers = await Promise.all(watchers.map((socket, after) => socket.ask('watch', { matchId: duel.id, after })));
  const { seq } = await moving;

  for (const [after, socket] of watchers.entries()) {
    expect(answers[after].result.seq).toBe(after);
    expect(seqs(await socket.stepsUpTo(seq))).toEqual(range(after + 1, seq));
    expect(socket.frames[0]!.event).toBe('answer');
  }
  expect((await watchers[0]!.ask('watch', { matchId: duel.id, after: 999 })).error.code).toBe('unknown-seq');
});

it('gives a player the same seat on a new socket while the old one is still open', async () => {
  const duel = await startDuel(server);
  const { token } = duel.mover();
  const old = await connect(token!);
  await old.ask('watch', { matchId: duel.id });
  const fresh = await connect(token!);
  await fresh.ask('watch', { matchId: duel.id, after: 1 });
  const answer = await fresh.ask('command', { matchId: duel.id, command: { commandId: 'm', ...duel.nextMove() } });

  expect(answer.result).toMatchObject({ seq: 2, status: 'playing', view: { board: expect.any(Array) } });
  expect(seqs(await fresh.stepsUpTo(2))).toEqual([2]);
  expect(seqs(await old.stepsUpTo(2))).toEqual([2]);
});

it('takes a command sent right behind its auth frame, and answers under its commandId', async () => {
  const duel = await startDuel(server);
  const socket = await connect();
  const command = { commandId: 'mine', ...duel.nextMove() };
  socket.ws.send(JSON.stringify({ event: 'auth', data: { token: duel.mover().token } }));
  socket.ws.send(JSON.stringify({ event: 'command', data: { matchId: duel.id, command, brief: true } }));
  await eventually(() => expect(socket.of('answer')[1]).toEqual({ id: 'mine', result: { seq: 2, status: 'playing' } }));
});

it('answers each frame of a long burst once, and in order', async () => {
  const socket = await connect();
  const answers = await Promise.all(range(1, 700).map(() => socket.ask('ping')));
  expect(answers).toEqual(range(1, 700).map((count) => ({ id: `frame-${count}`, result: {} })));
  expect(socket.of('answer')).toEqual(answers);
});

it('stops sending after unwatch, and reports who is watching', async () => {
  const duel = await startDuel(server);
  const presence = async () => (await server.visitor.call(getPresence, { params: { id: duel.id } })).connected;
  const socket = await connect(duel.red.token!);
  await socket.ask('watch', { matchId: duel.id });
  expect(await presence()).toEqual([duel.red.id]);
  await socket.ask('unwatch', { matchId: duel.id });
  await duel.move();
  await socket.ask('ping');
  expect(socket.of('step')).toEqual([]);
  expect(await presence()).toEqual([]);
});

it('tells a player’s other device that the career has changed', async () => {
  const player = await server.player();
  const device = await connect(player.token!);
  await player.sendToCareer('wordplay', { type: 'claimGift' });
  await eventually(() => expect(device.of('career')).toEqual([{ game: 'wordplay' }]));
});

it('answers every malformed frame once with a 4xx problem, and goes on', async () => {
  const duel = await startDuel(server);
  const socket = await connect(duel.waiter().token!);
  const field = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(duel.id, 'wordplay', '\u0000', -1, 2 ** 53));
  const command = fc.record({ commandId: field, type: fc.constantFrom('reveal', 'bomb', '__proto__', 7), row: field });
  const data = fc.record({ matchId: field, after: field, game: field, options: field, command }, { requiredKeys: [] });
  const event = fc.constantFrom('constructor', null, ...Object.keys(clientFrames).filter((name) => name !== 'auth'));
  const frame = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.uint8Array(),
    fc.json(),
    fc.record({ event, data: fc.oneof(data, field) }).map((built) => JSON.stringify(built)),
  );

  const sent = fc.sample(frame, 600);
  for (const each of sent) socket.ws.send(each);
  await eventually(() => expect(socket.of('answer')).toHaveLength(sent.length + 1));
  const statuses = new Set(socket.of('answer').flatMap(({ error }) => error?.status ?? []));
  expect([...statuses].filter((status) => status < 400 || status > 499)).toEqual([]);
  expect((await duel.move()).seq).toBe(2);
});

it('refuses a large frame by name, and closes on a huge one', async () => {
  const socket = await connect();
  expect((await socket.ask('ping', { padding: 'x'.repeat(LIMITS.frameBytes) })).error.code).toBe('too-large');
  socket.ws.send('x'.repeat(10 * LIMITS.frameBytes));
  expect(await socket.closed).toBe(1009);
});

it('cuts off a client that never reads, and nobody else', async () => {
  const duel = await startDuel(server);
  await duel.move(300);
  const [deaf, other] = [await connect(), await connect()];
  const peers = server.app.get(Peers).all;
  await eventually(() => expect(peers.size).toBe(2));
  deaf.ws.pause();
  const askForEverything = JSON.stringify({ event: 'watch', data: { matchId: duel.id, after: 0 } });
  for (let round = 0; round < 3000 && peers.size === 2; round++) {
    deaf.ws.send(askForEverything);
    await other.ask('ping');
  }
  await eventually(() => expect(peers.size).toBe(1));
  expect((await other.ask('ping')).result).toEqual({});
  expect(server.app.get(Watches).watchedMatches()).toEqual([]);
});

it('admits pages from its own and listed origins only', async () => {
  await connect(null, { origin: server.url });
  await connect(null, { origin: 'https://studio.example' });
  await expect(connect(null, { origin: 'https://elsewhere.example' })).rejects.toThrow('403');
  const forwarded = { origin: 'https://elsewhere.example', headers: { 'x-forwarded-host': 'elsewhere.example' } };
  await expect(connect(null, forwarded)).rejects.toThrow('403');
});
