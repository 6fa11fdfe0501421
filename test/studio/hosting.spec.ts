import { DESIGNER_TOKEN } from '../support/api';
import { project } from '../support/config';
import { eventually } from '../support/eventually';
import { kibitz, spawnServer, type SpawnedServer } from '../support/process';
import { add, countdown, lineOfParts, race, take } from '../support/studio-games';

const BUNDLED = /mine-?seeker|collapse|wordplay/i;

const studio = project(['./race.ts', './puzzle/game.ts'], {
  'race.ts': race("board: './board.ts', bot: () => ({ type: 'add', by: 2 })"),
  'board.ts': "import './board.css';\nexport default () => ({ update() {} });",
  'board.css': 'p { color: red }',
  'puzzle/game.ts': countdown('setup: ({ from }) => ({ left: from === 13 ? from.no.such : from })'),
});
const cwd = studio.folder;
let server: SpawnedServer;

const get = async (path: string) => (await server.http('GET', path, { token: DESIGNER_TOKEN })).body;
const pars = async () => (await get('/levels/countdown')).items.map(({ id, par }) => [id, par]);

beforeAll(async () => {
  server = await spawnServer({ cwd, data: studio.data });
});
afterAll(() => server?.stop());

describe("a server in a studio's folder, which has no node_modules", () => {
  it('runs the code that it started with in a thread that starts after an edit', async () => {
    studio.write('race.ts', race("board: './board.ts', bot: () => ({ type: 'add', by: 1 })"));
    const player: any = await server.player();
    const match = await player.start('race', { opponent: 'bot', strength: 'hard' });
    await eventually(async () => expect(await player.moves(match)).not.toEqual([]));
    const before = (await player.match(match.id)).view.state.total;
    await player.send(match, add(1));
    await eventually(async () => expect(await player.moves(match)).not.toEqual([]));
    expect((await player.match(match.id)).view.state.total).toBe(before + 1 + 2);
  });

  it('serves a board to any origin, to be kept for good', async () => {
    const [{ board }, puzzle] = (await get('/server')).games;
    expect(puzzle.board).toBeNull();
    const [script, style] = [await fetch(server.url + board.script), await fetch(server.url + board.style)];
    expect(Object.fromEntries(script.headers)).toMatchObject({
      'content-type': 'text/javascript; charset=utf-8',
      'cache-control': expect.stringContaining('immutable'),
      'access-control-allow-origin': '*',
      'cross-origin-resource-policy': 'cross-origin',
    });
    expect(await script.text()).toMatch(/export\{\w+ as default\}/);
    expect([style.headers.get('content-type'), await style.text()]).toEqual([
      'text/css; charset=utf-8',
      'p{color:red}\n',
    ]);
    expect((await fetch(`${server.url}/boards/race/older.js`)).status).toBe(404);
  });

  it('shows nothing of the bundled games', async () => {
    const player = await server.player();
    for (const path of ['/server', '/openapi.json', '/analytics/achievements', `/players/${player.id}`, '/me/data']) {
      const { status, text } = await server.http('GET', path, {
        token: path === '/me/data' ? player.token : DESIGNER_TOKEN,
      });
      expect([path, status, BUNDLED.exec(text)?.[0]]).toEqual([path, 200, undefined]);
    }
    for (const path of ['/levels/collapse', '/analytics/collapse/pars', '/analytics/wordplay/missing-words']) {
      expect([path, (await get(path)).status]).toEqual([path, 404]);
    }
    expect((await kibitz(['--help'], { cwd })).stdout).not.toMatch(BUNDLED);
    expect((await kibitz(['levels', '--help'], { cwd })).stdout).not.toMatch(/generate/);
  });
});

describe('level files', () => {
  it('may be missing at first', async () => {
    expect(await pars()).toEqual([]);
    expect(server.output().stderr).toContain('Countdown has no levels yet');
  });

  it('stop start-up while one of the first is bad', async () => {
    studio.write('puzzle/levels/a.json', '{"from": 3}');
    studio.write('puzzle/levels/b.json', '{"from": "many"}');
    await expect(server.restart()).rejects.toThrow(/ended with 1:\nkibitz: puzzle\/levels: b\.json.*from.*\n$/);
  });

  it('are solved and published by the first start that finds them sound', async () => {
    studio.write('puzzle/levels/b.json', '\uFEFF{\r\n"from": 6\r\n}');
    await server.restart();
    expect(await pars()).toEqual([
      ['a', 2],
      ['b', 3],
    ]);
    const player: any = await server.player();
    const match = await player.start('countdown', { level: 'a' });
    await player.send(match, take(2));
    expect((await player.send(match, take(1))).view).toMatchObject({ outcome: 'solved', stars: 3 });
  });

  it('that change later are announced, and published by the command that the notice gives', async () => {
    studio.write('puzzle/levels/b.json', '{"from": 8}');
    await server.restart();
    expect(server.output().stderr).toContain('To publish b, run `kibitz levels import --shipped --game countdown');
    expect(await pars()).toContainEqual(['b', 3]);
    const env = { KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN };
    const { stdout } = await kibitz(['levels', 'import', '--shipped'], { cwd, env });
    expect(stdout).toContain('1 level published for countdown');
    expect(await pars()).toContainEqual(['b', 4]);
  });

  it('are checked, imported and withdrawn by the id that their place in the folder gives', async () => {
    const levels = async (...args: string[]) =>
      kibitz(['levels', ...args], { cwd, env: { KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN } });
    studio.write('puzzle/levels/forest/a.json', '{"from": 2}');
    expect((await levels('check', 'puzzle/levels/forest')).stdout).toContain('forest-a: par 1; optimum 1.');
    await levels('import', 'puzzle/levels/forest/a.json');
    expect(Object.fromEntries(await pars())).toEqual({ a: 2, b: 4, 'forest-a': 1 });
    await levels('withdraw', 'forest-a', '--game', 'countdown');
    expect(Object.fromEntries(await pars())).toEqual({ a: 2, b: 4 });
  });

  it("on which the game throws are refused, with the level and the code's line", async () => {
    const cause = `The game threw while checking level odd. puzzle/game.ts:${lineOfParts(countdown())}: Cannot read`;
    const upload = { token: DESIGNER_TOKEN, body: { id: 'odd', from: 13 } };
    expect(await server.http('POST', '/levels/countdown', upload)).toMatchObject({
      status: 400,
      body: { code: 'invalid-level', detail: expect.stringContaining(cause) },
    });
    studio.write('odd.json', '{"from": 13}');
    expect((await kibitz(['levels', 'check', 'odd.json'], { cwd })).stderr).toContain(`kibitz: ${cause}`);
  });

  it('are solved afresh by `import --shipped`, which finds the short cut that new code opens', async () => {
    studio.write('puzzle/game.ts', countdown().replace('[1, 2].filter', '[1, 2, 4].filter'));
    await server.restart();
    expect(Object.fromEntries(await pars())).toEqual({ a: 2, b: 4 });
    await kibitz(['levels', 'import', '--shipped'], { cwd, env: { KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN } });
    expect(Object.fromEntries(await pars())).toEqual({ a: 2, b: 2 });
  });

  it('that go bad later leave the published levels in play', async () => {
    studio.write('puzzle/levels/b.json', '{');
    await server.restart();
    expect(server.output().stderr).toContain('b.json is not valid JSON');
    expect(await pars()).toHaveLength(2);
  });
});

it('fills a demo with simulated play of every game, which `kibitz replay` prints', async () => {
  const { folder: cwd, data } = project(['./race.ts', './countdown.ts'], {
    'race.ts': race('bot: (_, moves, random) => random.pick(moves)'),
    'countdown.ts': countdown('levels: [{ from: 5 }]'),
  });
  const demo = await spawnServer({ cwd, data, args: ['--demo'] });
  try {
    for (const game of ['race', 'countdown']) {
      const { items } = (await demo.http('GET', `/matches?game=${game}&population=simulated&status=finished`)).body;
      const { id } = items.find(({ outcome }) => ['won', 'solved'].includes(outcome));
      expect((await kibitz(['replay', id], { cwd })).stdout).toMatch(/MoveMade seat=0 move=\{"type":"(add|take)"/);
    }
  } finally {
    await demo.stop();
  }
});
