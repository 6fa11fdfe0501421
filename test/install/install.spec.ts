import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { version } from '../../package.json';
import { removeFolder, tempFolder } from '../support/api';
import { eventually } from '../support/eventually';
import { spawnServer } from '../support/process';

const ROOT = join(__dirname, '../..');
const scratch = tempFolder();
afterAll(() => removeFolder(scratch));

// What `npm run` sets would point a nested npm back at this checkout.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|KIBITZ_|NODE_ENV$)/.test(name)));

async function run(cwd: string, program: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

const SOURCES = {
  async 'npm pack'() {
    const [{ filename }] = JSON.parse(await run(ROOT, 'npm', 'pack', '--json', '--pack-destination', scratch));
    return join(scratch, filename);
  },
  // This installs the last commit, not the working tree.
  'a git URL': async () => `git+${pathToFileURL(ROOT)}`,
};

it.each(Object.entries(SOURCES))(
  'installs from %s, serves the demo, and plays by the typed client',
  async (name, source) => {
    const folder = join(scratch, name.replaceAll(' ', '-'));
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{"private": true, "type": "module"}');
    await run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', await source());

    copyFileSync(join(ROOT, 'docs/examples/play.ts'), join(folder, 'play.ts'));
    copyFileSync(join(__dirname, 'types.ts'), join(folder, 'types.ts'));
    const types = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types')];
    const strict = ['--strict', '--module', 'nodenext', '--target', 'es2023', ...types];
    await run(folder, process.execPath, require.resolve('typescript/bin/tsc'), ...strict, 'play.ts', 'types.ts');
    expect(await run(folder, process.execPath, 'types.js')).toBe('0.2553\n');

    const server = spawn(join(folder, 'node_modules/.bin/kibitz'), ['serve', '--demo', '--port', '0'], {
      cwd: folder,
      env,
    });
    const exited = once(server, 'exit');
    let printed = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (printed += text));
    try {
      await eventually(() => expect(printed).toMatch(/listening on \S+\n/), 300_000);
      const url = /listening on (\S+)/.exec(printed)![1]!;
      const page = await (await fetch(url)).text();
      expect(page).toMatch(/<title>[^<]*Kibitz/);
      expect((await fetch(url + /src="([^"]+\.js)"/.exec(page)![1])).status).toBe(200);
      expect(await run(folder, process.execPath, 'play.js', url)).toMatch(/^(red|blue) won after \d+ steps/);
      await expectSomethingToTune(url);
    } finally {
      server.kill();
      await exited;
    }
  },
);

async function expectSomethingToTune(url: string) {
  const get = async (path: string): Promise<any> => (await fetch(`${url}/api/v1${path}?population=simulated`)).json();
  const firstAttempts = async (game: string) =>
    (await get(`/analytics/${game}/difficulty`)).items.map(({ players }) => players);
  const collapse = await firstAttempts('collapse');
  expect(Math.min(...collapse.slice(0, 15))).toBeGreaterThanOrEqual(100);
  expect(Math.min(...collapse)).toBeGreaterThanOrEqual(30);
  expect(Math.min(...(await firstAttempts('wordplay')).slice(0, 30))).toBeGreaterThanOrEqual(100);
  expect((await get('/analytics/collapse/pars')).items.map(({ verdict }) => verdict)).toContain('change');
  const [latest] = (await get('/rules/collapse/history')).items;
  expect(latest.version).toBe(2);
  expect(latest.prediction.figures[0].observed.n).toBeGreaterThanOrEqual(30);
}

it('writes projects from the packed package that install, pass their tests, compile, check and serve', async () => {
  const packed = await SOURCES['npm pack']();
  await run(scratch, 'tar', '-xzf', packed);
  symlinkSync(join(ROOT, 'node_modules'), join(scratch, 'package/node_modules'));
  await run(scratch, process.execPath, 'package/bin/kibitz.js', 'new', 'puzzle');

  const puzzle = join(scratch, 'puzzle');
  const vendored = `vendor/kibitz-${version}.tgz`;
  const contents = async (file: string) => (await run(puzzle, 'tar', '-tzf', file)).split('\n').sort();
  expect(await contents(vendored)).toEqual(await contents(packed));

  await run(puzzle, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline');
  const { packages } = JSON.parse(readFileSync(join(puzzle, 'package-lock.json'), 'utf8'));
  expect(packages['node_modules/kibitz'].resolved).toBe(`file:${vendored}`);

  // The installed copy writes the other two, which share its packages to save time.
  for (const template of ['duel', 'cards']) {
    await run(puzzle, 'npm', 'run', 'kibitz', '--', 'new', `../${template}`, '--template', template);
    symlinkSync(join(puzzle, 'node_modules'), join(scratch, template, 'node_modules'));
  }
  for (const project of ['puzzle', 'duel', 'cards'].map((name) => join(scratch, name))) {
    expect(await run(project, 'npm', 'test')).toMatch(/pass [1-9]/);
    await run(project, 'npm', 'run', 'typecheck');
    await run(project, 'npm', 'run', 'check', '--', '--games', '100');
  }

  // The manual's client takes its types from the studio's own game.
  const client = readFileSync(join(ROOT, 'docs/examples/client.ts'), 'utf8').replace('../../examples/duel/', './');
  writeFileSync(join(scratch, 'duel/client.ts'), client);
  await run(join(scratch, 'duel'), 'npm', 'run', 'typecheck');

  const server = await spawnServer({ cwd: puzzle, bin: join(puzzle, 'node_modules/kibitz/bin/kibitz.js') });
  try {
    const [{ board }] = (await server.http('GET', '/server')).body.games;
    for (const path of ['/play/sokoban/', board.script, board.style]) {
      expect([path, (await fetch(server.url + path)).status]).toEqual([path, 200]);
    }
  } finally {
    await server.stop();
  }
});
