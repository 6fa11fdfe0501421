import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { collapse } from '#engines/collapse/game';
import { LevelPublisher } from '../../apps/server/src/catalog/level-publisher';
import { DESIGNER_TOKEN, removeFolder, tempFolder } from '../support/api';
import { levelFile, SHIPPED } from '../support/collapse';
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

const post = (path: string, body: unknown) => server.http('POST', path, { token: DESIGNER_TOKEN, body });
const level = (title: string) => JSON.stringify(levelFile('R...B/.#.../....P', { title }), null, 2);
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

function check(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content);
  return kibitz(['levels', 'check', name], { cwd: folder });
}

it.each([
  ['/levels/collapse', Buffer.from(level('Café'), 'latin1')],
  ['/levels/collapse', utf16(level('Cafe'))],
  ['/levels/wordplay', Buffer.from('{"7": ["STONE", ["STONE", "NOTE"], "Été", "Pack"]}', 'latin1')],
  ['/rules/collapse', Buffer.from('{"baseVersion": 1, "changes": {"twoStarSlack": 3}, "note": "Déjà"}', 'latin1')],
])('%s refuses what is not UTF-8, and says how to save it (%#)', async (path, bytes) => {
  expect((await post(path, bytes)).body).toMatchObject({
    status: 400,
    detail: expect.stringContaining('Save it as UTF-8'),
  });
});

it.each([
  ['UTF-8', (text: string) => Buffer.from(text)],
  ['UTF-8 with a mark', (text: string) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16 LE', (text: string) => utf16(`\uFEFF${text}`)],
  ['UTF-16 BE', (text: string) => utf16(`\uFEFF${text}`).swap16()],
])('%s is read', async (name, encode) => {
  const title = `Café \uFFFD 🧩 ${name}`;
  expect((await post('/levels/collapse', encode(level(title)))).status).toBe(201);
  expect((await server.http('GET', '/levels/collapse/w2_13')).body.title).toBe(title);
});

it('the command line names the file that it cannot read, and the line', async () => {
  const refusals = [
    await check('ansi.json', Buffer.from(level('Café'), 'latin1')),
    await check('twice.json', level('Twice').replace('"world": 2,', '"world": 2,\n  "world": 3,')),
    await check('golf.json', '{"course": "Links", "par": 72}'),
  ];
  expect(refusals.map(({ code, stderr }) => [code, stderr])).toEqual([
    [1, 'kibitz: ansi.json is not UTF-8 text. Save it as UTF-8, and try again.\n'],
    [1, 'kibitz: twice.json has the key "world" twice: at line 3, column 3 and at line 4, column 3. Keep one.\n'],
    [1, expect.stringContaining('Cannot tell which game golf.json is for')],
  ]);
});

it('rules with a repeated key or a slip are refused by line', async () => {
  const rules = (changes: string) => post('/rules/collapse', `{"baseVersion": 1,\n"changes": {${changes}}}`);
  const refusal = (words: RegExp) => ({ code: 'malformed-json', detail: expect.stringMatching(words) });
  expect((await rules('"twoStarSlack": 3,\n"twoStarSlack": 4')).body).toMatchObject(refusal(/twice.*line 2.*line 3/));
  expect((await rules('"twoStarSlack": 3,')).body).toMatchObject(refusal(/line 2/));
});

it('a key beside the list of files is named', async () => {
  const { body } = await post('/levels/collapse/check', { at: 'noon', files: [{ name: 'a.json', text: level('A') }] });
  expect(body.report).toContain('the upload: "at" is no field of a list of files; ignored.');
});

it('a level that was stored with control characters still opens, and others can be published beside it', async () => {
  const title = 'Bell\x07 \u202eold';
  await server.app.get(LevelPublisher).edit(collapse as any, 'playtest', () => [{ ...SHIPPED[0]!, title }]);
  expect((await (await server.player()).start('collapse', { level: 'w1_01' })).view).toMatchObject({ title });
  expect((await post('/levels/collapse', level('Beside'))).status).toBe(201);
});
