import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { DESIGNER_TOKEN, removeFolder, tempFolder, type TestPlayer } from '../support/api';
import { bestLine, SHIPPED } from '../support/collapse';
import { drawnLevel, PAIRS } from '../support/collapse-play';
import { configOf, testGame } from '../support/config';
import { eventually } from '../support/eventually';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';
import { take } from '../support/studio-games';
import { config } from './offline/games';
import { describeQueue } from './offline/queue';

const folder = tempFolder();
const data = join(folder, 'data');
let server: TestServer;
let [serial, boards] = [0, 0];

const push = (x: number, y: number, direction = 'right') => ({ type: 'push', x, y, direction });
const press = (cell: number) => ({ type: 'press', cell });
const [UNDO, HINT, QUIT] = ['undo', 'hint', 'quit'].map((type) => ({ type }));
/** Solves `PAIRS` in so many moves. */
const pairsIn = (moves: number) => [
  ...Array.from({ length: moves - 6 }, (_, row) => push(1, row)),
  ...PAIRS.map((_, row) => push(0, row)),
];
const dither = (moves: number) => Array.from({ length: moves }, (_, made) => (made % 2 ? UNDO : push(1, 0)));

const get = async (path: string, token: string | null = DESIGNER_TOKEN) =>
  (await server.http('GET', path, { token })).body;
const post = (path: string, body: unknown) => server.http('POST', path, { token: DESIGNER_TOKEN, body });
const upload = ({ token }: TestPlayer, moves: object[], more: object = {}) =>
  server.http('POST', '/matches/offline', {
    token,
    body: { game: 'collapse', commandId: `upload-${++serial}`, level: 'w1_01', moves, ...more },
  });
const historyOf = async ({ token }: TestPlayer) => (await get('/me/data', token)).history;

/** Gives w1_01 a board that nobody has played. */
async function newBoard() {
  const walls = [...(++boards).toString(2)].reverse().flatMap((bit, y) => (bit === '1' ? { x: 3, y } : []));
  const level = drawnLevel(
    'w1_01',
    7,
    PAIRS.map((row) => `${row}.`),
    { walls },
  );
  expect((await post('/levels/collapse', level)).status).toBeLessThan(300);
  return get('/levels/collapse/w1_01', null);
}

async function publish(game: string, changes: object) {
  const { version } = await get(`/rules/${game}`);
  expect((await post(`/rules/${game}`, { baseVersion: version, changes })).status).toBe(201);
}

beforeAll(async () => {
  server = await startTestServer({ config, data });
});
afterAll(async () => {
  await server.stop();
  removeFolder(folder);
});

it("runs the manual's example", async () => {
  // Inside the package, where `kibitz/client` is the package's own export.
  const outfile = join(__dirname, '../../.cache/offline-example.mjs');
  buildSync({ entryPoints: [join(__dirname, '../../docs/examples/offline.ts')], outfile });
  expect((await promisify(execFile)(process.execPath, [outfile, server.url])).stdout).toBe('w1_01: solved.\n');
});

describe('an attempt that was played offline', () => {
  beforeAll(newBoard);

  it.each([
    ['collapse', 'w1_01', [HINT, push(1, 0), UNDO, ...pairsIn(8)], { outcome: 'solved', seq: 11, view: { stars: 2 } }],
    ['collapse', 'w1_01', [push(0, 0), QUIT], { outcome: 'quit', seq: 2 }],
    ['lights', '1', [press(0), UNDO, press(4)], { outcome: 'solved', seq: 3, view: { stars: 3, points: 10 } }],
  ])('equals the same moves of %s played online', async (game, level, moves, result) => {
    const [away, home]: any[] = [await server.player(), await server.player()];
    const uploaded = await away.upload(game, { level, moves });
    expect(uploaded).toMatchObject({ ...result, status: 'finished', mode: 'offline', population: 'human' });
    const played = await home.start(game, { level });
    for (const move of moves) await home.send(played, move);

    const everything = async ({ id, token }: TestPlayer, matchId: string) => {
      const paths = ['', '/replay', '/analysis'].map((part) => `/matches/${matchId}${part}`);
      const answers = await Promise.all([...paths, `/me/games/${game}`].map((path) => get(path, token)));
      const { achievements, games } = await get(`/players/${id}`, token);
      const { totals } = games[game];
      return JSON.stringify([answers, achievements, totals], (key, value) =>
        /^(name|mode|at|\w+At)$/.test(key) ? undefined : value,
      )
        .replaceAll(matchId, 'MATCH')
        .replaceAll(id, 'PLAYER');
    };
    await get(`/analytics/${game}/difficulty`);
    await eventually(
      async () => expect(await everything(away, uploaded.id)).toBe(await everything(home, played.id)),
      10_000,
    );
    expect((await away.analysis(uploaded)).steps.filter(({ grade }) => grade === 'best').length).toBeGreaterThan(0);
  });

  it('ends as quit when its moves run out, and leaves the open attempt alone', async () => {
    const player = await server.player();
    const open = await player.start('collapse', { level: 'w1_01' });
    await player.send(open, push(0, 0) as never);
    expect((await upload(player, [push(0, 0), push(0, 1)])).body).toMatchObject({ outcome: 'quit', seq: 3 });
    expect((await upload(player, [])).body).toMatchObject({ outcome: 'quit', seq: 1 });
    expect((await player.career('collapse')).openMatch).toBe(open.id);
    expect(await player.send(open, push(0, 1) as never)).toMatchObject({
      seq: 2,
      status: 'playing',
      view: { moves: 2 },
    });
    await eventually(async () => {
      const { items } = await get(`/matches?player=${player.id}&mode=offline`, player.token);
      expect(items.map(({ seq }) => seq).sort()).toEqual([1, 3]);
    });
  });

  it('can be watched step by step', async () => {
    const { body } = await upload(await server.player(), pairsIn(6));
    const socket = await openSocket(server.url);
    await socket.ask('watch', { matchId: body.id, after: 2, views: true });
    expect((await socket.stepsUpTo(6)).map(({ seq, view }) => [seq, view.blocks.length])).toEqual([
      [3, 6],
      [4, 4],
      [5, 2],
      [6, 0],
    ]);
    socket.close();
  });

  it.each([
    [[push(0, 0), push(0, 0), { type: 'fly' }], 409, 1, 'no-block', 'There is no block at (0, 0).'],
    [[HINT, HINT], 409, 1, 'no-hints-left', 'every hint'],
    [[UNDO], 409, 0, 'nothing-to-undo', 'no move to undo'],
    [[...pairsIn(6), UNDO], 409, 6, 'match-finished', 'over before this move'],
    [[QUIT, push(0, 0)], 409, 1, 'match-finished', 'over before this move'],
    [[push(0, 0), { type: 'fly' }], 400, 1, 'unknown-command', 'type:'],
    [[push(0, 0, 'inward')], 400, 0, 'invalid-command', 'direction:'],
    [[{ ...UNDO, stars: 3 }], 400, 0, 'unknown-field', 'stars'],
    [[{ ...push(0, 0), at: 'noon' }], 400, 0, 'invalid-command', 'at: must be a date with a time'],
  ])('stores nothing, and names the first illegal move: %#', async (moves, status, index, reason, words) => {
    const player = await server.player();
    const { body, text } = await upload(player, moves);
    expect(body).toMatchObject({ status, code: 'illegal-move', move: { index, reason } });
    expect(body.detail).toContain(`Move ${index + 1} (index ${index})`);
    expect(body.detail).toContain(words);
    expect(text).not.toContain('Pair them');
    expect(await historyOf(player)).toEqual([]);
  });

  it('is held to locks and limits', async () => {
    const player = await server.player();
    const second = bestLine(SHIPPED[1].board).map((move) => ({ type: 'push', ...move }));
    const refusals = [
      await upload(player, second, { level: 'w1_02' }),
      await upload(player, [], { level: 'w9_99' }),
      await upload(player, [], { stars: 3 }),
      await upload(player, Array(1001).fill(UNDO)),
      await upload(player, Array(30).fill(take(1)), { game: 'heavy', level: '1' }),
    ];
    expect(refusals.map(({ status, body }) => `${status} ${body.code}`)).toEqual([
      '403 level-locked',
      '404 level-not-found',
      '400 unknown-field',
      '413 too-large',
      '413 too-large',
    ]);
    expect(await historyOf(player)).toEqual([]);
    await upload(player, pairsIn(6));
    expect((await upload(player, second, { level: 'W1_02' })).body.outcome).toBe('solved');
    const longest = await upload(
      player,
      Array.from({ length: 1000 }, (_, made) => (made % 2 ? UNDO : take(1))),
      { game: 'late', level: '1' },
    );
    expect(longest.body).toMatchObject({ seq: 1001, view: { undos: 500 } });
  });
});

describe('what can be played offline', () => {
  it('is said by the server and the level, and anything else is refused', async () => {
    const { games } = await get('/server', null);
    const can = games.filter(({ has }) => has.offline).map(({ id }) => id);
    expect(can).toEqual(['collapse', 'lights', 'names', 'late', 'heavy', 'strict']);
    const player = await server.player();
    for (const game of ['wordplay', 'mineseeker', 'dice', 'safe', 'dealt', 'online']) {
      expect([game, (await upload(player, [], { game, level: '1' })).body.code]).toEqual([game, 'not-offline']);
      expect(await get(`/levels/${game}/1`, null)).not.toHaveProperty('board');
    }
    expect((await upload(player, [take(1), take(6)], { game: 'late', level: '1' })).body.code).toBe('not-offline');
    expect(await historyOf(player)).toEqual([]);
  });

  it('gives a device the level, and the designer a file that can be published again', async () => {
    const offline = { board: expect.stringMatching(/^\w{8,}$/), rulesVersion: expect.any(Number), twoStarSlack: 2 };
    const lights = [0, 1, 0, 1, 1, 1, 0, 1, 0].map(Boolean);
    expect(await get('/levels/lights/1', null)).toMatchObject({ ...offline, par: 1, view: { size: 3, lights } });
    expect(await get('/levels/collapse/w1_02', null)).toMatchObject({ ...offline, par: SHIPPED[1].par });
    for (const [game, id] of [
      ['collapse', 'w1_02'],
      ['lights', '1'],
      ['names', '1'],
    ]) {
      const file = await get(`/levels/${game}/${id}`);
      const { status, text } = await post(`/levels/${game}`, file);
      expect([status < 300, text]).toEqual([true, expect.not.stringContaining('ignored')]);
      expect(await get(`/levels/${game}/${id}`)).toEqual(file);
    }
  });

  it('leaves a game its own `board` and `at`', async () => {
    const { board } = await get('/levels/names/1', null);
    const moves = [2, 1, 0].map((at) => ({ type: 'cut', at }));
    const { body } = await upload(await server.player(), moves, { game: 'names', level: '1', board });
    expect([body.outcome, (await get('/levels/names/1')).board]).toEqual(['solved', 3]);
  });
});

describe('after a publication', () => {
  it('refuses an attempt at a replaced board as that, and still answers one that it took', async () => {
    const player = await server.player();
    const { board, rulesVersion } = await newBoard();
    const taken = await upload(player, pairsIn(6), { board, commandId: 'taken' });
    await publish('collapse', { par: { w1_01: 8 } });
    expect((await upload(player, pairsIn(6), { board, rulesVersion })).status).toBe(201);
    await newBoard();
    for (const named of [{ board }, { rulesVersion }]) {
      expect((await upload(player, [UNDO], named)).body).toMatchObject({ status: 409, code: 'board-replaced' });
    }
    expect((await upload(player, pairsIn(6), { board, commandId: 'taken' })).body).toEqual(taken.body);
  });

  it("scores by today's rules, whichever version is named", async () => {
    const player = await server.player();
    const { board, rulesVersion } = await newBoard();
    await publish('collapse', { par: { w1_01: 6 } });
    const { body } = await upload(player, pairsIn(7), { board, rulesVersion });
    expect(body).toMatchObject({ rulesVersion: rulesVersion + 1, view: { par: 6, stars: 2 } });
    expect((await player.career('collapse')).stars).toBe(2);
    await eventually(async () => {
      const { items } = await get('/leaderboards/collapse');
      expect(items.find((item) => JSON.stringify(item).includes(player.id))).toMatchObject({ score: 2 });
    });
    expect((await upload(player, [], { rulesVersion: rulesVersion + 2 })).body.code).toBe('version-not-found');
    expect((await upload(player, [], { rulesVersion: 0 })).body.code).toBe('invalid-body');
  });

  it('refuses an attempt under a rule of play that has changed', async () => {
    const [player, named] = [await server.player(), { game: 'strict', level: '1' }];
    await publish('strict', { twoStarSlack: 5 });
    expect((await upload(player, [], { ...named, rulesVersion: 1 })).body.code).toBe('rules-changed');
    expect((await upload(player, [], { ...named, rulesVersion: 2 })).status).toBe(201);
  });
});

describe("a device's times", () => {
  const T = Date.UTC(2020, 0, 1);
  const seconds = (...all: number[]) => all.map((second) => T + second * 1000);

  it.each([
    ['count towards the time to solve', T, seconds(5, 10, 20, 30, 40, 50), 50],
    ['may be ISO 8601', undefined, seconds(5, 10, 20, 30, 40, 50).map((at) => new Date(at).toISOString()), 45],
    ['lose the gaps that go back or are idle', T, seconds(10, -9000, -8990, 1e9, 20, 25), 25],
    ['are ignored when absurd', -1, [1e300, -5, ...seconds(0, 7), null, 9e15], 7],
    ['may be epoch seconds', T / 1000, seconds(5, 10, 20, 30, 40, 50), 50],
    ['may be left out, which is no time of 0', undefined, [], null],
  ])('%s', async (_, startedAt, times, medianSeconds) => {
    await newBoard();
    const [player, before] = [await server.player(), Date.now()];
    const moves = pairsIn(6).map((move, index) => ({ ...move, at: times[index] }));
    const { body } = await upload(player, moves, { startedAt });
    const { steps, ...match } = await player.replay(body.id);
    for (const at of [match.startedAt, match.updatedAt, ...steps.map((step) => step.at)]) {
      expect(Date.parse(at)).toBeGreaterThanOrEqual(before);
      expect(Date.parse(at)).toBeLessThanOrEqual(Date.now());
    }
    expect(steps[4].claimedAt).toBe(times[3] && new Date(times[3]).toISOString());
    await eventually(async () => {
      const { items } = await get('/analytics/collapse/difficulty');
      expect(items[0]).toMatchObject({ players: 1, difficulty: 0, medianSeconds });
    }, 10_000);
  });
});

describeQueue(() => server);

describe('in the log', () => {
  let [player, first]: [TestPlayer, any] = [] as never;
  const send = (moves = pairsIn(6)) =>
    upload(
      player,
      moves.map((move, index) => ({ at: 1000 * index, ...move })),
      { commandId: 'once' },
    );

  it('a repeat gets the first answer, however much was played since, and after a restart', async () => {
    player = await server.player();
    const together = await Promise.all([send(), send(), send()]);
    first = together[0].body;
    expect(together.map(({ status, body }) => [status, body])).toEqual(Array(3).fill([201, first]));
    expect((await send(pairsIn(7))).body.code).toBe('command-id-reused');
    const open = await player.start('collapse', { level: 'w1_01' });
    for (const move of dither(300)) await player.send(open, move as never);
    await upload(player, dither(100));
    expect((await send()).body).toEqual(first);

    await server.stop();
    server = await startTestServer({ config, data });
    expect((await send()).body).toEqual(first);
    expect(await historyOf(player)).toHaveLength(303);
  });

  it('it is verified, checked, exported and rebuilt whole', async () => {
    const run = async (...args: string[]) => {
      const { code, stdout, stderr } = await kibitz(args, { env: { KIBITZ_CONFIG: config } });
      expect(code === 0 ? '' : stdout + stderr).toBe('');
      return stdout;
    };
    const paths = [`/matches/${first.id}/replay`, '/analytics/collapse/difficulty', '/leaderboards/lights'];
    const answers = () =>
      Promise.all(paths.map(async (path) => (({ steps, items }) => steps ?? items)(await get(path))));
    const before = await answers();
    expect(await run('verify', '--data', data)).toContain('equal a fresh fold');
    const checked = await run('check', '--data', data, '--games', '1', '--config', configOf(testGame('lights.ts')));
    const [, matches, steps] = /Replayed (\d+) stored matches, and compared (\d+) of \2 steps/.exec(checked)!;
    expect(Number(steps)).toBeGreaterThanOrEqual(2 * Number(matches));

    const [file, moved] = [join(folder, 'export.jsonl'), join(folder, 'moved')];
    await run('export', file, '--data', data);
    await run('import', file, '--data', moved);
    await server.stop();
    server = await startTestServer({ config, data: moved });
    await eventually(async () => expect(await answers()).toEqual(before), 20_000);
    expect((await send()).body).toEqual(first);
  });
});
