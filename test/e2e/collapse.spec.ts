import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DESIGNER_TOKEN, removeFolder, tempFolder } from '../support/api';
import { asFile, bestLine, CONTENT, levelFile, SHIPPED } from '../support/collapse';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server?.stop());

const asDesigner = (method: string, path: string, body?: unknown) =>
  server.http(method, path, { token: DESIGNER_TOKEN, body });
const get = async (path: string) => (await server.http('GET', path)).body;

async function finish(player, match) {
  let answer;
  for (const move of bestLine(match.view)) answer = await player.send(match, { type: 'push', ...move });
  return answer;
}

async function setRules(changes: object) {
  const { version } = await get('/rules/collapse');
  return asDesigner('POST', '/rules/collapse', { baseVersion: version, changes, note: '' });
}

test('a player earns three stars on all 22 levels, and finds each one locked until its turn', async () => {
  const player = await server.player();
  for (const level of ['w1_02', 'w2_01', 'w2_12']) {
    await expect(player.start('collapse', { level })).rejects.toMatchObject({ status: 403, code: 'level-locked' });
  }
  const merges = new Set();
  for (const { id: level, optimum } of SHIPPED) {
    const match = await player.start('collapse', { level });
    expect(await finish(player, match)).toMatchObject({ status: 'finished', view: { stars: 3, moves: optimum } });
    const { steps } = await get(`/matches/${match.id}/replay`);
    expect(steps).toHaveLength(optimum + 1);
    for (const event of steps.flatMap(({ events }) => events))
      if (event.type === 'BlocksMerged') merges.add(event.color);
  }
  expect(merges).toEqual(new Set(['purple', 'orange', 'green']));
  expect(await player.career('collapse')).toMatchObject({
    stars: 66,
    openMatch: null,
    levels: SHIPPED.map(({ id, optimum }) => ({ id, open: true, stars: 3, bestMoves: optimum })),
  });
});

test("hints and the optimum are the designer's, until a player asks for a hint", async () => {
  const [{ hints }] = SHIPPED;
  const player = await server.player();
  const match = await player.start('collapse', { level: 'w1_01' });
  const paths = ['/levels/collapse', '/levels/collapse/w1_01', `/matches/${match.id}`, `/matches/${match.id}/replay`];
  const shown = JSON.stringify([match, await player.career('collapse'), await Promise.all(paths.map(get))]);
  expect(shown).toContain('First Push');
  expect(shown).not.toContain(hints[0]);
  expect(shown).not.toContain('optimum');
  expect((await server.http('GET', `/matches/${match.id}/analysis`)).status).toBeGreaterThanOrEqual(400);
  expect((await asDesigner('GET', '/levels/collapse/w1_01')).body).toMatchObject({ hints, optimum: 1 });
  expect((await player.send(match, { type: 'hint' })).view.hints).toEqual(hints);
});

test('a restarted attempt is analysed, with its blunder and the better move', async () => {
  const match = await server.designer.start('collapse', { level: 'w2_01' });
  await server.designer.send(match, { type: 'push', x: 2, y: 1, direction: 'right' });
  await server.designer.start('collapse', { level: 'w2_01' });
  expect(await get(`/matches/${match.id}`)).toMatchObject({ outcome: 'restarted', population: 'playtest' });
  expect((await get(`/matches/${match.id}/analysis`)).steps).toMatchObject([
    { seq: 0, grade: null, distance: 3 },
    { seq: 1, grade: 'blunder', fatal: true, better: { x: 0, y: 1, direction: 'right' } },
    { seq: 2, grade: null, solvable: false },
  ]);
});

describe('publishing', () => {
  test('a new board is played at once, while old and running matches keep theirs', async () => {
    const fields = { id: 'w3_01', world: 3, level: 1 };
    expect(await asDesigner('POST', '/levels/collapse', levelFile('R.B/.../..P', fields))).toMatchObject({
      status: 201,
    });
    expect(await setRules({ par: { w3_01: 1 } })).toMatchObject({ body: { code: 'par-below-optimum' } });
    expect(await setRules({ par: { w3_01: 4 } })).toMatchObject({ status: 201 });

    const [done, running] = [await server.player(), await server.player()];
    const old = await done.start('collapse', { level: 'w3_01' });
    await finish(done, old);
    const replay = await get(`/matches/${old.id}/replay`);
    const open = await running.start('collapse', { level: 'w3_01' });

    await asDesigner('POST', '/levels/collapse', levelFile('Y..Y/..../....', { ...fields, par: 1 }));
    expect((await get('/rules/collapse')).rules.par).toEqual({});
    expect((await done.start('collapse', { level: 'w3_01' })).view).toMatchObject({ width: 4, par: 1 });
    expect(await get(`/matches/${old.id}/replay`)).toEqual(replay);
    expect((await finish(running, open)).view).toMatchObject({ width: 3, par: 4, moves: 2, stars: 3 });
  });

  test("the designer's download uploads again as it is", async () => {
    const { text, body } = await asDesigner('GET', '/levels/collapse/w2_12');
    expect(await asDesigner('POST', '/levels/collapse', text)).toMatchObject({ status: 201 });
    expect((await asDesigner('GET', '/levels/collapse/w2_12')).body).toEqual(body);
    const { levels } = await (await server.player()).career('collapse');
    expect(levels.find(({ id }) => id === 'w2_12')).toMatchObject({ open: false, starsRequired: 15 });
  });

  test('one bad file in a set publishes none of it', async () => {
    const files = [
      asFile(levelFile('R.R/.../...', { id: 'w4_01', world: 4, level: 1 }), 'good.json'),
      asFile(levelFile('R.B/.../...', { id: 'w4_02', world: 4, level: 2 }), 'bad.json'),
    ];
    expect((await asDesigner('POST', '/levels/collapse', { files })).body).toMatchObject({
      code: 'level-unsolvable',
      detail: expect.stringMatching(/^bad\.json: blocks: /),
    });
    expect((await server.http('GET', '/levels/collapse/w4_01')).status).toBe(404);
  });

  test('of two uploads at once that want one place, one is refused', async () => {
    const upload = (id: string) =>
      asDesigner('POST', '/levels/collapse', levelFile('R.R/.../...', { id, world: 5, level: 1 }));
    const answers = await Promise.all([upload('one'), upload('other')]);
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 400]);
  });

  test('`kibitz levels check` prints par against the optimum for a folder, and names a bad field', async () => {
    const folder = tempFolder();
    try {
      cpSync(CONTENT, folder, { recursive: true });
      const good = await kibitz(['levels', 'check', folder]);
      expect(good).toMatchObject({ code: 0, stdout: expect.stringContaining('w2_12  par 13, optimum 11 (+2)  Prism') });

      const file = join(folder, 'world2/level_12.json');
      writeFileSync(file, readFileSync(file, 'utf8').replace('"par": 13', '"par": 10'));
      const bad = await kibitz(['levels', 'check', folder]);
      expect(bad).toMatchObject({ code: 1, stderr: expect.stringContaining('world2/level_12.json: par: 10 is below') });
    } finally {
      removeFolder(folder);
    }
  });
});
