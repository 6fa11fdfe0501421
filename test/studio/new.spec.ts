import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { removeFolder, tempFolder } from '../support/api';
import { KIBITZ, kibitz, spawnServer } from '../support/process';

const ROOT = join(__dirname, '../..');
const scratch = tempFolder();
afterAll(() => removeFolder(scratch));

const run = promisify(execFile);

describe.each([
  ['puzzle', 'sokoban', []],
  ['duel', 'fourinarow', ['--template', 'duel']],
  ['cards', 'stowaway', ['--template', 'cards']],
])('the %s template', (template, id, flags) => {
  const cwd = join(scratch, `my ${template}`);

  it('is written with its next steps, and depends on its own packed copy', async () => {
    const { code, stdout } = await kibitz(['new', `my ${template}`, ...flags], { cwd: scratch });
    expect(code).toBe(0);
    expect(stdout).toContain(`cd 'my ${template}'\n  node ${KIBITZ} dev\n`);
    expect(readdirSync(cwd)).toEqual(
      expect.arrayContaining(['.dockerignore', '.gitignore', 'Dockerfile', 'README.md', 'tsconfig.json']),
    );
    const { dependencies } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
    expect(dependencies).toEqual({ kibitz: expect.stringMatching(/^file:vendor\//) });
    expect(existsSync(join(cwd, dependencies.kibitz.replace('file:', '')))).toBe(true);
  });

  it('is served, without an install', async () => {
    const server = await spawnServer({ cwd });
    try {
      const { games } = (await server.http('GET', '/server')).body;
      expect(games.map((game) => game.id)).toEqual([id]);
      if (template !== 'puzzle') return;
      const { items } = (await server.http('GET', `/levels/${id}`)).body;
      const pars = items.map(({ par }) => par);
      expect(pars).toEqual([9, 13, 15, 21, 25, 26, 38, 37, 43, 59, 58, 79]);
    } finally {
      await server.stop();
    }
  });

  it('passes its own tests', async () => {
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(ROOT, join(cwd, 'node_modules/kibitz'));
    const PATH = join(ROOT, 'node_modules/.bin') + delimiter + process.env.PATH;
    const { stdout } = await run('npm', ['test'], { cwd, env: { ...process.env, PATH } });
    expect(stdout).toMatch(/pass [1-9]/);
  });
});

it('packs a copy that can write the same project again', async () => {
  const first = join(scratch, 'first');
  mkdirSync(first);
  await kibitz(['new', '.'], { cwd: first });
  const [packed] = readdirSync(join(first, 'vendor'));
  await run('tar', ['-xzf', join(first, 'vendor', packed)], { cwd: scratch });
  symlinkSync(join(ROOT, 'node_modules'), join(scratch, 'package/node_modules'));

  await kibitz(['new', 'deeper/second'], { cwd: scratch, bin: join(scratch, 'package/bin/kibitz.js') });
  const filesIn = (folder: string) => readdirSync(folder, { recursive: true }).sort();
  expect(filesIn(join(scratch, 'deeper/second'))).toEqual(filesIn(first));
});

it('refuses a folder that is not empty, a file and an unknown template, and writes nothing', async () => {
  const cwd = join(scratch, 'taken');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'game.ts'), 'mine');
  const refusal = (reason: RegExp) => ({ code: 1, stdout: '', stderr: expect.stringMatching(reason) });

  expect(await kibitz(['new', '.'], { cwd })).toEqual(refusal(/^kibitz: .*taken: it is not empty.*\n$/));
  expect(await kibitz(['new', 'game.ts'], { cwd })).toEqual(refusal(/^kibitz: .*not a directory.*\n$/));
  expect(await kibitz(['new', 'a', '--template', 'dice'], { cwd })).toEqual(refusal(/puzzle, duel, cards/));
  expect(readdirSync(cwd)).toEqual(['game.ts']);
  expect(readFileSync(join(cwd, 'game.ts'), 'utf8')).toBe('mine');
});
