import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkSave, getTimeline, importSave } from '#protocol/index';
import { DESIGNER_TOKEN, removeFolder, tempFolder } from '../support/api';
import { kibitz, spawnServer, type SpawnedServer } from '../support/process';

let server: SpawnedServer;
const folder = tempFolder();
beforeAll(async () => (server = await spawnServer()));
afterAll(async () => {
  await server.stop();
  removeFolder(folder);
});

const send = (id: string, body: string) => server.designer.call(importSave, { params: { id }, body });

test('a bad save loses nothing, a good one is imported once, and it survives a crash', async () => {
  const player = await server.player();
  const save = JSON.stringify({ progress: { v: 3, hl: 3, lh: { 1: [], 2: [] }, co: 0, cl: 3 } });
  await expect(send(player.id, '{"co": "lots"}')).rejects.toMatchObject({ status: 400, code: 'invalid-save' });
  await expect(send('nobody', save)).rejects.toMatchObject({ status: 404, code: 'player-not-found' });
  expect(await server.designer.call(checkSave, { body: save })).toMatchObject({ save: { highestLevel: 3 } });
  expect((await player.career('wordplay')).imported).toBe(false);

  const { career, report } = await send(player.id, save);
  expect(career).toMatchObject({ coins: 0, highestLevel: 3, solved: [[1, 2]], imported: true });
  expect(report.join()).toContain('part-played boards (cl)');
  await server.restart();
  expect(await player.career('wordplay')).toMatchObject({ coins: 0, highestLevel: 3 });
  await expect(send(player.id, save)).rejects.toMatchObject({ status: 409, code: 'save-imported' });
});

test('the answer says what was left out, and the timeline shows that and the coins', async () => {
  const player = await server.player();
  await player.sendToCareer('wordplay', { type: 'claimGift' });
  const files = [{ name: 'old.json', text: JSON.stringify({ hl: 1500, lh: { 1: [], 3: [] }, co: 900 }), size: 1 }];
  const { report, career } = await send(player.id, JSON.stringify({ files }));
  const leftOut = [/^Coins are not added up/, /reached level 1500/, /stay unsolved/].map(expect.stringMatching);
  expect(report.slice(1)).toEqual([expect.stringContaining('"files.0.size"'), ...leftOut]);
  expect(career).toMatchObject({ nextLevel: 2 });
  const { items } = await server.designer.call(getTimeline, { params: { id: player.id, game: 'wordplay' } });
  expect(items[0].events).toMatchObject([{ type: 'SaveImported', coinsAdded: 750, coins: 900, leftOut }]);
});

test('a save of nearly 20 MB becomes one range, and a larger one is refused', async () => {
  const saveOf = (levels: number) => {
    const words = Array(20).fill('LETTERS');
    return JSON.stringify({ v: 4, lh: Object.fromEntries(Array.from({ length: levels }, (_, n) => [n + 1, words])) });
  };
  const { id } = await server.player();
  await expect(send(id, saveOf(101_000))).rejects.toMatchObject({ code: 'save-too-large' });
  expect((await send(id, saveOf(95_000))).career).toMatchObject({ solved: [[1, 95_000]] });
});

test('the command line merges two saves, through the running server or without one', async () => {
  const [first, second] = [await server.player(), await server.player()];
  const files = [join(folder, 'phone.json'), join(folder, 'laptop.json')];
  writeFileSync(files[0], JSON.stringify({ v: 4, hl: 9, co: 20 }));
  writeFileSync(files[1], `\uFEFF${JSON.stringify({ v: 3, hl: 4, co: 310, fr: 1 })}\r\n`, 'utf16le');
  const env = { KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN };
  const run = (id: string) => kibitz(['saves', 'import', ...files, '--player', id, '--data', server.data], { env });

  expect(await run(first.id)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('laptop.json: level 4 reached'),
  });
  expect(await run(first.id)).toMatchObject({ code: 1, stderr: expect.stringContaining('only once') });
  await server.kill('SIGTERM');
  expect(await run(second.id)).toMatchObject({ code: 0 });
  await server.restart();
  for (const player of [first, second]) {
    expect(await player.career('wordplay')).toMatchObject({ highestLevel: 9, coins: 310, tokens: { rocket: 1 } });
  }
});
