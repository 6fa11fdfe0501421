import { request } from 'node:http';
import { LIMITS } from '../../apps/server/src/settings/limits';
import { DESIGNER_TOKEN } from '../support/api';
import { startDuel } from '../support/duel';
import { spawnServer, type SpawnedServer } from '../support/process';
import { openSocket } from '../support/socket';

// Each limit is tried just past its edge, on a server with a small heap, within jest's time limit for a test.
jest.setTimeout(60_000);

let server: SpawnedServer;
let duel: Awaited<ReturnType<typeof startDuel>>;
beforeAll(async () => {
  server = await spawnServer({ env: { KIBITZ_RATE_LIMITS: 'on', NODE_OPTIONS: '--max-old-space-size=256' } });
  duel = await startDuel(server);
});
afterEach(async () => {
  const { seq } = duel.latest();
  expect((await duel.move()).seq).toBe(seq + 1);
});
afterAll(() => server.stop());

const upload = (game: string, body: string, token = DESIGNER_TOKEN) =>
  server.http('POST', `/levels/${game}`, { token, body });
const codesOf = (answers: any[]) => new Set(answers.map(({ error }) => error?.code ?? 'accepted'));

it('refuses a body past the limit, and reads one at it', async () => {
  const body = (bytes: number) => '{}'.padEnd(bytes);
  expect((await server.http('POST', '/players', { body: body(LIMITS.bodyBytes) })).status).toBe(201);
  expect((await server.http('POST', '/players', { body: body(LIMITS.bodyBytes + 1) })).body.code).toBe('too-large');
});

it('refuses an upload past the limit on its declared length alone', async () => {
  const statusFor = (token: string) =>
    new Promise((resolve, reject) => {
      const headers = {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        'content-length': LIMITS.uploadBytes + 1,
      };
      const sent = request(`${server.url}/api/v1/levels/collapse`, { method: 'POST', headers }, ({ statusCode }) => {
        resolve(statusCode);
        sent.destroy();
      });
      sent.on('error', reject).write('{');
    });
  expect([await statusFor(DESIGNER_TOKEN), await statusFor(duel.red.token!)]).toEqual([413, 403]);
});

it.each(['collapse', 'wordplay'])('refuses huge, deep and crowded %s level files', async (game) => {
  const crowded = JSON.stringify(
    Object.fromEntries(Array.from({ length: 200_000 }, (_, n) => [n + 1, ['CAT', ['CAT', 'ACT'], 'G', 'P']])),
  );
  for (const body of [
    'x'.repeat(LIMITS.uploadBytes),
    '['.repeat(1e6) + ']'.repeat(1e6),
    `[${'{},'.repeat(1e7)}{}]`,
    crowded,
  ]) {
    const { status, body: problem } = await upload(game, body);
    expect([Math.floor(status / 100), problem.detail.length < 2000]).toEqual([4, true]);
  }
});

it('refuses a watch past the limit of a socket', async () => {
  const socket = await openSocket(server.url, duel.red.token);
  const starter = await openSocket(server.url, duel.red.token);
  const answers = [];
  for (let watched = 0; watched <= LIMITS.watchesPerSocket; watched++) {
    const { result } = await starter.ask('start', { options: { game: 'mineseeker' } });
    answers.push(await socket.ask('watch', { matchId: result.id }));
  }
  [socket, starter].forEach(({ close }) => close());
  expect([codesOf(answers.slice(0, -1)), codesOf(answers.slice(-1))]).toEqual([
    new Set(['accepted']),
    new Set(['too-many-watches']),
  ]);
});

it('answers every command of a flood on one stream', async () => {
  const player = await server.player();
  const socket = await openSocket(server.url, player.token);
  const start = () => socket.ask('start', { options: { game: 'collapse', level: 'w1_01' } });
  const answers = await Promise.all(Array.from({ length: 20_000 }, start));
  socket.close();
  expect(codesOf(answers)).toEqual(new Set(['accepted', 'rate-limited']));
});

it('closes a socket past the limit of an address, and admits one again when there is room', async () => {
  const sockets = [];
  for (let opened = 0; opened < LIMITS.socketsPerAddress; opened++) sockets.push(await openSocket(server.url));
  expect(await (await openSocket(server.url)).closed).toBe(1013);
  expect((await sockets.at(-1)!.ask('ping')).result).toEqual({});
  sockets.forEach(({ ws }) => ws.close());
  await Promise.all(sockets.map(({ closed }) => closed));
  const late = await openSocket(server.url);
  expect((await late.ask('ping')).result).toEqual({});
  late.close();
});
