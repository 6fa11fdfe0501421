import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DESIGNER_TOKEN, removeFolder, tempFolder } from '../support/api';
import { kibitz, spawnServer, type SpawnedServer } from '../support/process';

// A copy of the package, so that its shipped files can be edited.
const copy = tempFolder();
const bin = join(copy, 'bin/kibitz.js');
let server: SpawnedServer;

beforeAll(async () => {
  const root = join(__dirname, '../..');
  for (const part of ['package.json', 'bin', 'dist/apps', 'dist/libs', 'libs/engines']) {
    cpSync(join(root, part), join(copy, part), { recursive: true });
  }
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
  server = await spawnServer({ bin });
});
afterAll(async () => {
  await server.stop();
  removeFolder(copy);
});

const ask = async (method: string, path: string, body?: unknown) =>
  (await server.http(method, path, { token: DESIGNER_TOKEN, body })).body;
const title = async (id: string) => (await ask('GET', `/levels/collapse/${id}`)).title;
const levels = (...args: string[]) =>
  kibitz(['levels', ...args, '--data', server.data], { bin, env: { KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN } });

function editFile(name: string, fields: object) {
  const file = join(copy, 'libs/engines/collapse/content/world1', name);
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...fields }));
  return file;
}

it("start-up names the edited files and the command, which keeps the designer's edits and tuned pars", async () => {
  expect(server.output().stderr).not.toMatch(/shipped/i);
  await ask('POST', '/levels/collapse', { ...(await ask('GET', '/levels/collapse/w1_02')), title: "Designer's" });
  await ask('POST', '/rules/collapse', { baseVersion: 1, changes: { par: { w1_01: 2 } } });
  const files = ['01', '02', '03'].map((number) => editFile(`level_${number}.json`, { title: 'Edited', par: 9 }));
  expect((await levels('withdraw', 'w1_03', '--game', 'collapse')).stdout).toBe('1 level withdrawn.\n');

  await server.restart();
  const { stderr } = server.output();
  for (const file of files) expect(stderr).toContain(file);
  expect(stderr).toContain('To publish w1_01, run `kibitz levels import --shipped --game collapse --data ');
  expect(await title('w1_01')).toBe('First Push');

  const { stdout } = await levels('import', '--shipped', '--game', 'collapse');
  expect(stdout.split('\n')).toEqual([
    "Par of w1_01: players keep the tuned 2, not the file's 9.",
    'The designer has changed or withdrawn w1_02, w1_03, which is kept.',
    "To use the file's values instead, import it with --prefer file.",
    '1 level published for collapse.',
    '',
  ]);
  expect([await title('w1_01'), await title('w1_02')]).toEqual(['Edited', "Designer's"]);
  await levels('import', files[0]!, '--prefer', 'file');
  expect((await ask('GET', '/levels/collapse/w1_01')).par).toBe(9);
});

it('a shipped file that is broken is named, and the server still starts', async () => {
  editFile('level_04.json', { par: 'many' });
  await server.restart();
  expect(server.output().stderr).toMatch(/cannot be read.*level_04\.json: par/);
  expect(await title('w1_04')).toBe('Doorstop');
});
