import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { listMatches } from '#protocol/routes';
import { signInLink } from '../../apps/server/src/players/designer-token';
import { readSettings } from '../../apps/server/src/settings/read-settings';
import { keepWhatIsThere, markDemoFilled, prepareDemoFolder } from '../../apps/server/src/simulation/demo-folder';
import { removeFolder, tempFolder } from '../support/api';
import { startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { kibitz, spawnServer, type SpawnedServer } from '../support/process';
import { openSocket } from '../support/socket';

const scratch = tempFolder();
let server: SpawnedServer;
let designer: ReturnType<SpawnedServer['client']>;
beforeAll(async () => {
  server = await spawnServer({ env: { KIBITZ_DESIGNER_TOKEN: undefined } });
  designer = server.client(readFileSync(join(server.data, 'designer-token'), 'utf8').trim());
});
afterAll(async () => {
  await server.stop();
  removeFolder(scratch);
});

async function expectOneLine(run: ReturnType<typeof kibitz>, reason: RegExp) {
  const { code, stderr } = await run;
  expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(reason)]]);
}

it('gives a one-line reason for a folder or a port in use', async () => {
  await expectOneLine(kibitz(['serve', '--port', '0', '--data', server.data]), /data folder .* is in use by .* http:/);
  await expectOneLine(kibitz(['rebuild', '--data', server.data]), /is in use/);
  const { port } = new URL(server.url);
  await expectOneLine(
    kibitz(['serve', '--port', port, '--data', join(scratch, 'other')]),
    /Port \d+ .* already in use/,
  );
});

it.each([
  [{ KIBITZ_PORT: '70000' }, /KIBITZ_PORT/],
  [{ KIBITZ_ROLE: 'chief' }, /KIBITZ_ROLE/],
  [{ KIBITZ_ROLE: 'api' }, /KIBITZ_STORE_URL/],
  [{ KIBITZ_STORE_URL: 'mysql://user:hunter2@127.0.0.1' }, /^(?!.*hunter2).*KIBITZ_STORE_URL/],
  [{ KIBITZ_RATE_LIMITS: 'maybe' }, /KIBITZ_RATE_LIMITS/],
  [{ KIBITZ_KAFKA_BROKERS: 'no-port' }, /KIBITZ_KAFKA_BROKERS/],
])('names the bad setting in %j', (env, reason) => {
  expect(() => readSettings({}, env)).toThrow(reason);
});

it('stops at a bad setting with that one line', () =>
  expectOneLine(kibitz(['serve', '--port', 'eighty'], { cwd: scratch }), /--port or KIBITZ_PORT/));

it('makes a private designer token, and prints its sign-in link', async () => {
  expect(statSync(join(server.data, 'designer-token')).mode & 0o077).toBe(0);
  const { stdout } = await kibitz(['token', '--data', server.data]);
  expect(stdout).toBe(`${server.url}/signin/#token=${designer.token}\n`);
  expect(server.output().stdout + server.output().stderr).not.toContain(designer.token);
});

it('links to an address that a browser can open, and not to that of a server which has died', async () => {
  expect(signInLink('http://0.0.0.0:80', 't')).toBe('http://127.0.0.1:80/signin/#token=t');
  const data = join(scratch, 'crashed');
  cpSync(server.data, data, { recursive: true });
  const guessed = await kibitz(['token', '--data', data], { env: { KIBITZ_PORT: '4321' } });
  expect(guessed.stdout).toBe(`http://127.0.0.1:4321/signin/#token=${designer.token}\n`);
  expect(guessed.stderr).toContain('No server is running');
  const given = await kibitz(['token', '--data', data, '--url', 'https://play.example.com/']);
  expect([given.stdout, given.stderr]).toEqual([`https://play.example.com/signin/#token=${designer.token}\n`, '']);
});

(process.platform === 'linux' ? it : it.skip)('lets play have the processor before the projector', async () => {
  const [playing, ...others] = readdirSync(`/proc/${server.pid()}/task`).map(Number);
  expect([playing, getPriority(playing)]).toEqual([server.pid(), getPriority()]);
  // A thread lowers its own priority once it has loaded.
  const lower = Math.min(19, getPriority() + 8);
  await eventually(() => expect(others.map((thread) => getPriority(thread))).toContain(lower));
});

it('prints a running match step by step, without its mines', async () => {
  const duel = await startDuel(server);
  const { view } = await duel.move(2);
  const { stdout } = await kibitz(['replay', duel.id, '--data', server.data]);
  expect(stdout.match(/^Step \d+/gm)).toEqual(['Step 0', 'Step 1', 'Step 2', 'Step 3']);
  expect(stdout).toContain(view.board.join('\n    '));
  expect(stdout).not.toContain('MinesLaid');
  await expectOneLine(kibitz(['replay', 'nonsense', '--data', server.data]), /no match with this id/);
});

it('has a variable for every flag of every command', async () => {
  const commands = [
    'serve',
    'token',
    'simulate',
    'replay',
    'export',
    'import',
    'pair',
    'rebuild',
    'verify',
    'saves import',
  ];
  for (const command of [...commands, 'levels check', 'levels import', 'levels generate']) {
    const { stdout } = await kibitz([...command.split(' '), '--help']);
    const flags = Array.from(stdout.matchAll(/^ {2}--([\w-]+)/gm), ([, name]) => name!);
    expect(flags).not.toEqual([]);
    for (const flag of flags) expect(stdout).toContain(`KIBITZ_${flag.toUpperCase().replaceAll('-', '_')}`);
  }
});

it('reads on and off from the variable of a switch, under the flag', async () => {
  const { id } = await startDuel(server);
  const replay = (value: string, ...flags: string[]) =>
    kibitz(['replay', id, '--data', server.data, ...flags], { env: { KIBITZ_JSON: value } });
  const runs = [await replay('on'), await replay('off'), await replay('off', '--json')];
  expect(runs.map(({ stdout }) => stdout.slice(0, 4))).toEqual(['{"id', 'Mine', '{"id']);
  await expectOneLine(replay('maybe'), /KIBITZ_JSON: expected on or off/);
});

it('writes nothing where a demo has yet to be filled', async () => {
  const data = join(scratch, 'unfilled');
  await expectOneLine(kibitz(['simulate', '--demo', '--data', data]), /holds no demo yet/);
  expect(existsSync(data)).toBe(false);
});

it("says so when its designer token is not the running server's", () =>
  expectOneLine(
    kibitz(['simulate', '--game', 'mineseeker', '--data', server.data], { env: { KIBITZ_DESIGNER_TOKEN: 'another' } }),
    /has another designer token/,
  ));

it('simulates through the server that holds the folder, and without one', async () => {
  const simulate = (data: string) =>
    kibitz(['simulate', '--game', 'mineseeker', '--players', '4', '--seed', '5', '--data', data]);
  const [through, alone] = [await simulate(server.data), await simulate(join(scratch, 'alone'))];
  const { items } = await designer.call(listMatches, { query: { population: 'simulated' } });
  expect(items.length).toBeGreaterThanOrEqual(2);
  expect(through.stdout).toBe(`mineseeker: 4 simulated players played ${items.length} matches.\n`);
  expect(alone.stdout).toBe(through.stdout);
});

it('carries both players on from the last acknowledged move after kill -9', async () => {
  const duel = await startDuel(server);
  const seen = [duel.red, duel.blue].map((player) => {
    const steps: number[] = [];
    player.watch(duel.id, { after: 1, onStep: ({ seq }) => steps.push(seq) });
    return steps;
  });
  const acknowledged = await duel.move(10);
  await server.kill();
  const sentWhileDown = duel.move();
  await server.restart();

  expect((await sentWhileDown).seq).toBe(acknowledged.seq + 1);
  const { seq } = await duel.move(300);
  const every = Array.from({ length: seq - 1 }, (_, index) => index + 2);
  await eventually(() => expect(seen).toEqual([every, every]));
  expect((await duel.red.replay(duel.id)).steps[acknowledged.seq]!.view).toEqual(acknowledged.view);
});

it('drains on SIGTERM: fails readiness, still plays, then closes sockets and exits', async () => {
  const own = await spawnServer({ env: { KIBITZ_DRAIN_SECONDS: '5' } });
  try {
    const duel = await startDuel(own);
    const socket = await openSocket(own.url);
    const exited = own.kill('SIGTERM');
    await eventually(async () => expect((await fetch(`${own.url}/readyz`)).status).toBe(503));
    expect((await duel.move()).seq).toBe(2);
    expect([await socket.closed, await exited]).toEqual([1001, 0]);
    for (const line of own.output().stderr.trim().split('\n')) expect(JSON.parse(line).level).toBe('info');
  } finally {
    await own.stop();
  }
});

describe('a demo folder', () => {
  const folder = () => {
    const settings = readSettings({ data: tempFolder(), demo: true }, {});
    const log = join(settings.data, 'log.db');
    afterAll(() => removeFolder(settings.data));
    return { settings, write: () => writeFileSync(log, 'events'), kept: () => existsSync(log) };
  };
  const [interrupted, real, reused] = [folder(), folder(), folder()];

  it('starts an interrupted fill again, and keeps a finished one', () => {
    const { settings, write, kept } = interrupted;
    expect(prepareDemoFolder(settings)).toBe(true);
    write();
    expect([prepareDemoFolder(settings), kept()]).toEqual([true, false]);
    write();
    markDemoFilled(settings);
    expect([prepareDemoFolder(settings), kept()]).toEqual([false, true]);
  });

  it('is never made of real data, even where a fill was once interrupted', () => {
    prepareDemoFolder(reused.settings);
    keepWhatIsThere(reused.settings);
    for (const { settings, write, kept } of [real, reused]) {
      write();
      expect(() => prepareDemoFolder(settings)).toThrow('holds real data');
      expect(kept()).toBe(true);
    }
  });
});
