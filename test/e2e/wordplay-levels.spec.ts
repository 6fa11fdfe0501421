import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DESIGNER_TOKEN, removeFolder, tempFolder } from '../support/api';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';

let server: TestServer;
const folder = tempFolder();

beforeAll(async () => {
  server = await startTestServer();
});
afterAll(async () => {
  await server.stop();
  removeFolder(folder);
});

const download = async (id: number) =>
  (await server.http('GET', `/levels/wordplay/${id}`, { token: DESIGNER_TOKEN })).body;
const upload = (body: unknown) => server.http('POST', '/levels/wordplay', { token: DESIGNER_TOKEN, body });

it('generates levels that continue the shipped ones, ready to import and play', async () => {
  const out = join(folder, 'more.json');
  const { code, stderr } = await kibitz(['levels', 'generate', '--from', '613', '--count', '3', '--out', out]);
  expect([code, stderr]).toEqual([0, expect.stringContaining('100% (615/615 levels)')]);
  expect((await upload(readFileSync(out, 'utf8'))).body.levels).toEqual(['613', '614', '615']);

  const { words, group } = await download(615);
  const { view } = await server.designer.start('wordplay', { level: 615 });
  expect(group).toBe('Riverside 2');
  expect(view.entries).toHaveLength(words.length);
  expect(view.coinCells).not.toEqual([]);
});

it('refuses to generate no level', async () => {
  expect(await kibitz(['levels', 'generate', '--count', '0'])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('at least 1'),
  });
});

it('takes a downloaded level back, edited', async () => {
  const level = await download(20);
  const edited = { ...level, words: [...level.words, level.bonusWords[0]] };
  expect((await upload(edited)).body).toMatchObject({
    code: 'invalid-level',
    detail: expect.stringContaining(`level 20: placements: ${level.bonusWords[0]} has no placement`),
  });
  expect(await download(20)).toEqual(level);

  expect((await upload({ ...edited, placements: undefined })).status).toBe(201);
  expect(await download(20)).toMatchObject({ words: edited.words, bonusWords: level.bonusWords.slice(1) });
});

it('shows a visitor no word of a level', async () => {
  const { words, bonusWords } = await download(300);
  const shown = await Promise.all(['/levels/wordplay/300', '/levels/wordplay'].map((path) => server.http('GET', path)));
  expect(shown.map(({ status }) => status)).toEqual([200, 200]);
  expect(words.filter((word) => shown.some(({ text }) => text.includes(word)))).toEqual([]);
  expect(bonusWords.filter((word) => shown.some(({ text }) => text.includes(`"${word}"`)))).toEqual([]);
});
