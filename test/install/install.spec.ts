import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { removeFolder, tempFolder } from '../support/api';
import { eventually } from '../support/eventually';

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
