import { existsSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { getDraft, getProfile, publishDraft, withdrawLevel } from '#protocol/routes';
import { project, testGame } from '../support/config';
import { spawnDev, type Dev } from '../support/dev';
import { eventually } from '../support/eventually';
import { kibitz, spawnServer } from '../support/process';

const text = (name: string) => readFileSync(testGame(name), 'utf8');

const COUNTDOWN = `import { puzzle, z } from 'kibitz/game';

export default puzzle({
  id: 'countdown',
  title: 'Countdown',
  level: z.object({ from: z.int().min(1) }),
  setup: ({ from }) => ({ left: from }),
  moves: { step: { play: ({ left }) => ({ left: Math.max(0, left - 1) }) } },
  legalMoves: () => [{ type: 'step' }],
  solved: ({ left }) => left === 0,
  counters: { rest: ({ left }) => left + 700 },
});
`;

const ROUTES = [
  ['GET', '/dev/state'],
  ['GET', '/dev/changes'],
  ['POST', '/dev/match'],
  ['POST', '/dev/matches/nim.AAAAAAAAAAAAAAAAAAAAAA/commands'],
  ['POST', '/dev/board-errors'],
] as const;

describe('kibitz dev', () => {
  let dev: Dev;
  const take = (seat: number, count: number) => dev.send(seat, { type: 'take', count });
  const errorAt = (place: string, message: string) => [{ place, message: expect.stringContaining(message) }];

  beforeAll(async () => {
    const studio = project(['./nim.ts', './countdown.ts'], {
      'nim.ts': text('nim.ts'),
      'highcard.ts': text('highcard.ts'),
      'countdown.ts': COUNTDOWN,
      'levels/a.json': '{ "from": 4 }',
      'levels/b.json': '{ "from": 6 }',
    });
    dev = await spawnDev(studio, { KIBITZ_DATA: studio.data, KIBITZ_HOST: '0.0.0.0', KIBITZ_ORIGINS: 'http://a.test' });
  });
  afterAll(() => dev?.stop());
  afterEach(() => dev.until({ errors: [] }));

  it("keeps to loopback and to data of its own, whatever the server's variables say", async () => {
    expect(dev.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect(dev.output().stdout).toContain(`${dev.url}/signin/#token=`);
    expect(['kibitz-dev/log.db', 'kibitz-data'].map((name) => existsSync(join(dev.studio.folder, name)))).toEqual([
      true,
      false,
    ]);
    const opened = await fetch(dev.url, { redirect: 'manual' });
    expect(opened.headers.get('location')).toBe('/dev/');
  });

  it('answers its routes for no other origin or host name, not even one that may use the API', async () => {
    const statusOf = (method: string, path: string, headers: Record<string, string>) =>
      new Promise((resolve, reject) => {
        const asking = request(`${dev.url}/api/v1${path}`, { method, headers }, (answer) => {
          resolve(answer.statusCode);
          answer.destroy();
        });
        asking.on('error', reject).end();
      });
    const strangers: Record<string, string>[] = [
      { origin: 'http://a.test' },
      { host: 'a.test' },
      { 'sec-fetch-site': 'same-site' },
    ];
    for (const [method, path] of ROUTES) {
      for (const headers of strangers) expect([path, await statusOf(method, path, headers)]).toEqual([path, 403]);
      expect([403, 404]).not.toContain(await statusOf(method, path, { origin: dev.url }));
    }
  });

  it('has routes that `serve` lacks, and refuses its data', async () => {
    const served = await spawnServer({ cwd: dev.studio.folder });
    try {
      for (const [method, path] of ROUTES) {
        const { body } = await served.http(method, path, { token: served.designer.token! });
        expect([path, body.code]).toEqual([path, 'route-not-found']);
      }
      await served.kill();
      const refused = await kibitz(['dev', '--port', '0', '--data', served.data], { cwd: dev.studio.folder });
      expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("holds a server's data") });
    } finally {
      await served.stop();
    }
  });

  it('keeps the match through a change to a move, which may import a new file', async () => {
    await dev.start('nim');
    await take(0, 1);
    const { match, reloads } = await dev.until({ match: { population: 'playtest', state: { left: 12 } } });
    const before = dev.read('nim.ts');
    dev.studio.write('lib/more.ts', 'export const MORE = 1;');
    dev.save('nim.ts', `import { MORE } from './lib/more';\n${before.replace('left - count', 'left - count - MORE')}`);
    await dev.until({ reloads: reloads + 1 });
    await take(1, 1);
    dev.studio.write('lib/more.ts', 'export const MORE = 3;');
    await dev.until({ reloads: reloads + 2 });
    await take(0, 1);
    await dev.until({ match: { id: match!.id, state: { left: 6 }, change: null } });
    dev.save('nim.ts', before);
    await dev.until({ reloads: reloads + 3 });
  });

  it('publishes a changed default, keeps a match that was played, and replaces one that was not', async () => {
    await dev.start('nim');
    await take(0, 1);
    const { id } = (await dev.state()).match!;
    const { undo } = dev.edit('nim.ts', 'default(13)', 'default(21)');
    await dev.until({ match: { id, state: { left: 12 }, change: { what: 'rules', replaced: false } } });
    await dev.start('nim');
    await dev.until({ match: { state: { left: 21 }, change: null } });
    undo();
    await dev.until({ match: { state: { left: 13 }, change: { what: 'rules', replaced: true } } });
  });

  it('says when the setup has changed, and begins anew when the stored state no longer fits', async () => {
    await dev.start('nim');
    await take(0, 1);
    const { id } = (await dev.state()).match!;
    const { undo } = dev.edit('nim.ts', 'next: 0 }', 'next: 0, taken: [] }');
    await dev.until({ match: { id, change: { what: 'setup', replaced: false } } });
    dev.edit('nim.ts', '  turn:', '  view: ({ taken }) => taken.length,\n  turn:');
    await dev.until({ match: { state: { taken: [] }, change: { what: 'state', replaced: true } }, errors: [] });
    undo();
    await dev.until({ match: { spectator: { view: { state: { left: 13 } } } } });
  });

  it('shows each kind of error with its file and line, and plays on with the last good game', async () => {
    await dev.start('nim');
    const kinds = [
      ['seats: 2,', 'seats: 2,,', 'Expected identifier'],
      ["title: 'Nim'", 'title: missing()', 'missing is not defined'],
    ] as const;
    for (const [seat, [from, to, message]] of kinds.entries()) {
      const { place, undo } = dev.edit('nim.ts', from, to);
      const { errors } = await dev.until({ errors: errorAt(place, message) });
      expect(errors[0]!.excerpt.find(({ atFault }) => atFault)!.text).toContain(to);
      await eventually(() => expect(dev.output().stdout).toContain(`${place}: ${message}`));
      await take(seat, 1);
      undo();
      await dev.until({ errors: [] });
    }

    const { match, reloads } = await dev.state();
    const move = dev.edit('nim.ts', 'return { left: left - count', 'return { left: left.no.count');
    await dev.until({ reloads: reloads + 1 });
    await expect(take(0, 1)).rejects.toMatchObject({ code: 'game-fault' });
    await dev.until({ errors: errorAt(move.place, "reading 'count'") });
    move.undo();
    await dev.until({ errors: [] });

    const view = dev.edit(
      'nim.ts',
      '  turn:',
      '  view: (state, { seat }) => (seat === 1 ? state.no.hand : state),\n  turn:',
    );
    await dev.until({
      errors: errorAt(view.place, "reading 'hand'"),
      match: { seats: [{ view: { state: { left: 11 } } }, { view: null }] },
    });
    view.undo();
    await dev.until({ errors: [], match: { id: match!.id, seq: match!.seq } });
  });

  it("runs a bot with the new code, in the bot's own thread", async () => {
    const player = await dev.player();
    for (const count of [1, 3]) {
      const { reloads } = await dev.state();
      const bot = `  view: (state) => state,\n  bot: () => ({ type: 'take', count: ${count} }),\n  turn:`;
      const { undo } = dev.edit('nim.ts', '  turn:', bot);
      await dev.until({ reloads: reloads + 1 });
      const { token } = player;
      // A weaker bot makes some of its moves at random.
      const start = { game: 'nim', opponent: 'bot', strength: 'hard' };
      const { body } = await dev.http('POST', '/matches', { token: token!, body: start });
      await player.send(body, { type: 'take', count: 1 } as never);
      await eventually(async () => expect(await player.match(body.id)).toMatchObject({ seq: 2 }));
      expect((await player.match(body.id)).view).toMatchObject({ state: { left: 12 - count } });
      undo();
      await dev.until({ reloads: reloads + 2 });
    }
  });

  it('publishes level files as they are changed, added and deleted', async () => {
    const levels = (...ids: string[]) => ids.map((id) => ({ id }));
    await dev.start('countdown', { level: 'b' });
    await dev.send(0, { type: 'step' });
    const { id } = (await dev.state()).match!;
    dev.save('levels/more/c.json', '{ "from": 9 }');
    await dev.until({ levels: levels('a', 'b', 'more-c'), match: { id, change: null } });
    dev.save('levels/b.json', '{ "from": 7 }');
    await dev.until({ match: { state: { left: 7 }, change: { what: 'level', replaced: true } } });
    rmSync(join(dev.studio.folder, 'levels/b.json'));
    await dev.until({ levels: levels('a', 'more-c'), match: { level: 'a' } });
    dev.save('levels/b.json', '{ "from": 7 }');
    await dev.until({ levels: levels('a', 'b', 'more-c') });
  });

  it("keeps what the editor published until that level's own file changes", async () => {
    const params = { game: 'countdown' };
    const titled = (...titles: string[]) => dev.until({ levels: titles.map((title) => ({ title })) });
    const { draft, baseVersion } = await dev.designer.call(getDraft, { params: { ...params, id: 'b' } });
    await dev.designer.call(publishDraft, { params, body: { draft: { ...draft, title: 'Edited' }, baseVersion } });
    await dev.designer.call(publishDraft, {
      params,
      body: { draft: { id: 'z', title: 'Drawn', from: 2 }, baseVersion: null },
    });
    dev.save('levels/more/c.json', '{ "from": 9, "title": "Saved" }');
    await titled('Level a', 'Edited', 'Saved', 'Drawn');
    dev.save('levels/b.json', '{ "from": 7, "title": "Saved too" }');
    await titled('Level a', 'Saved too', 'Saved', 'Drawn');
    await dev.designer.call(withdrawLevel, { params: { ...params, id: 'z' } });
  });

  it.each([
    ['{\n  "from": 4,\n}', 3, 'is not valid JSON'],
    ['{\n  "title": "A",\n  "from": 0\n}', 3, 'from: '],
    ['[\n  { "from": 1 },\n  { "from": 1 },\n  { "from": 3, "par": 2 }\n]', 4, 'below the optimum'],
  ])('names the line in the level file %j, and keeps the level', async (level, line, message) => {
    await dev.start('countdown', { level: 'a' });
    dev.save('levels/a.json', level);
    await dev.until({ errors: errorAt(`levels/a.json:${line}`, message), match: { state: { left: 4 } } });
    dev.save('levels/a.json', '{ "from": 4 }');
  });

  it('solves the levels again and counts again when the code changes', async () => {
    await dev.start('countdown', { level: 'a' });
    for (let step = 0; step < 4; step++) await dev.send(0, { type: 'step' });
    await dev.start('countdown', { level: 'a' });
    const rest = async () => {
      const { games } = await dev.designer.call(getProfile, { params: { id: 'playtest-1' } });
      return games.countdown!.totals.find(({ key }) => key === 'rest')!.value;
    };
    await eventually(async () => expect(await rest()).toBeGreaterThanOrEqual(700));

    const { undo } = dev.edit('countdown.ts', 'left - 1', 'left - 2');
    dev.edit('countdown.ts', 'left + 700', '0');
    await dev.until({ match: { seats: [{ view: { par: 2 } }] } });
    await eventually(async () => expect(await rest()).toBe(0));
    dev.edit('countdown.ts', 'Math.max(0, left - 2)', 'left');
    await dev.until({ errors: expect.arrayContaining([expect.objectContaining({ place: 'levels/a.json:1' })]) });
    undo();
    await dev.until({ match: { seats: [{ view: { par: 4 } }] } });
  });

  it('follows the configuration, and gives each seat only its own view', async () => {
    dev.studio.list('./nim.ts', './countdown.ts', './highcard.ts');
    await eventually(() => dev.start('highcard', { seats: 4 }));
    const { seats, spectator, state } = (await dev.state()).match!;
    const { hands } = state as { hands: number[][] };
    expect(hands).toHaveLength(4);
    expect([...seats, spectator]).toMatchObject([...hands, null].map((hand) => ({ view: { state: { hand } } })));
    await dev.send(3, seats[3]!.moves[0]!);
    await dev.until({ match: { seats: [true, true, true, false].map((active) => ({ active })) } });
    await expect(dev.start('highcard', { seats: 9 })).rejects.toMatchObject({ code: 'invalid-start' });
    await expect(dev.send(4, { type: 'pick', card: 1 })).rejects.toMatchObject({ code: 'not-a-player' });
  });

  it('answers every request during a reload, and has the match again after a restart', async () => {
    await dev.start('nim');
    await take(0, 2);
    const { match, reloads } = await dev.state();
    dev.edit('nim.ts', "'Nim'", "'Nim again'");
    for (let seen = reloads; seen === reloads;) {
      const { status, body } = await dev.http('GET', '/dev/state');
      expect(status).toBe(200);
      seen = body.reloads;
    }
    await dev.restart();
    await dev.until({ match: { id: match!.id, state: { left: 11 }, change: null } });
  });
});

it('starts on a project that is broken in every way, and comes to life as it is mended', async () => {
  const studio = project([], { 'kibitz.config.json': '{ "games": [' });
  const dev = await spawnDev(studio);
  const untilError = (place: unknown) => dev.until({ errors: [{ place }], match: null });
  try {
    await untilError('kibitz.config.json:1');
    studio.list('./game.ts');
    await untilError('kibitz.config.json:3');
    studio.write('game.ts', `import './lib/later';\n${COUNTDOWN}`);
    await untilError('game.ts:1');
    studio.write('lib/later.ts', '');
    await untilError('levels');
    studio.write('levels/a.json', '{ "from": 2 }');
    await dev.until({ errors: [], match: { state: { left: 2 } } });
  } finally {
    await dev.stop();
  }
});
