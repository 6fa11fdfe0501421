import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { apiOf, removeFolder, tempFolder } from '../support/api';
import { configOf } from '../support/config';
import { eventually } from '../support/eventually';
import { KIBITZ, kibitz } from '../support/process';

const ROOT = join(__dirname, '../..');
const TUTORIAL = readFileSync(join(ROOT, 'docs/build/tutorial.md'), 'utf8').replaceAll('\r\n', '\n');
const blocksOf = (language: string) =>
  [...TUTORIAL.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code!);

const folder = tempFolder();
const project = join(folder, 'lightsout');
const running = new Set<() => Promise<unknown>>();
afterAll(async () => {
  for (const stop of running) await stop();
  removeFolder(folder);
});

/** Types the commands into a terminal of their own, in which `kibitz` is this checkout and takes a free port. */
function terminal(commands: string, cwd = project) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('KIBITZ_'));
  const env = { ...Object.fromEntries(inherited), KIBITZ_PORT: '0', NODE: process.execPath, BIN: KIBITZ };
  const script = `kibitz() { "$NODE" "$BIN" "$@"; }\n${commands}`;
  const shell = spawn('bash', ['-ec', script], { cwd, env, detached: true });
  const output = { stdout: '', stderr: '' };
  shell.stdout.on('data', (text) => (output.stdout += text));
  shell.stderr.on('data', (text) => (output.stderr += text));
  const closed = once(shell, 'close').finally(() => running.delete(ctrlC));
  const ctrlC = () => (process.kill(-shell.pid!, 'SIGINT'), closed);
  running.add(ctrlC);
  return {
    ctrlC,
    async printed() {
      const [code] = await closed;
      expect({ code, ...output }).toMatchObject({ code: 0 });
      return output.stdout;
    },
    async address() {
      const address = /http:\/\/127\.0\.0\.1:\d+/;
      await eventually(() => expect(output).toMatchObject({ stdout: expect.stringMatching(address) }), 120_000);
      return address.exec(output.stdout)![0];
    },
  };
}

it('leads from `kibitz new` to a published par and a board, by the commands on the page', async () => {
  const [create, check, dev, simulateAndServe, token, publish, simulateAgain, ...unread] = blocksOf('sh');
  const [game, board] = blocksOf('ts');
  expect(unread).toEqual([]);

  await terminal(create!, folder).printed();
  writeFileSync(join(project, 'game.ts'), game!);
  expect(await terminal(check!).printed()).toContain('5 with a proven optimum');

  const developing = terminal(dev!);
  const hosted = async (url: string) => (await apiOf(url).http('GET', '/server')).body.games;
  expect(await hosted(await developing.address())).toMatchObject([{ id: 'lightsout', board: null }]);
  await developing.ctrlC();

  const serving = terminal(simulateAndServe!);
  const url = await serving.address();
  const api = apiOf(url);
  const designer = { token: readFileSync(join(project, 'kibitz-data/designer-token'), 'utf8').trim() };
  const read = async (path: string) => (await api.http('GET', path, designer)).body;
  expect(await terminal(token!).printed()).toContain(designer.token);

  // What the page says of Lantern.
  await eventually(async () =>
    expect(await read('/analytics/lightsout/par?level=4&population=simulated')).toMatchObject({
      ...{ players: 200, verdict: 'change', optimum: 5, par: 7 },
      ...{ current: expect.closeTo(1 / 3, 1), achieved: expect.closeTo(0.5, 1) },
    }),
  );
  expect(await terminal(publish!.replaceAll('http://127.0.0.1:3000', url)).printed()).toContain('"verdict":"change"');
  const attempt = await api.http('POST', '/matches', { ...designer, body: { game: 'lightsout', level: '4' } });
  expect(attempt.body).toMatchObject({ rulesVersion: 2, view: { title: 'Lantern', par: 7 } });

  await terminal(simulateAgain!).printed();
  await eventually(async () => {
    const [latest] = (await read('/rules/lightsout/history?population=simulated')).items;
    const [{ after, observed }] = latest.prediction.figures;
    expect(observed.n).toBeGreaterThan(150);
    expect(Math.abs(observed.value - after.value)).toBeLessThan(0.15);
  });
  await serving.ctrlC();

  writeFileSync(join(project, 'board.ts'), board!);
  const [, line] = /add `(board: .*?)` to the game/.exec(TUTORIAL)!;
  writeFileSync(join(project, 'game.ts'), game!.replace('puzzle({', `puzzle({ ${line}`));
  const drawing = await terminal('kibitz serve').address();
  const [{ board: files }] = await hosted(drawing);
  expect(await (await fetch(new URL(files.script, drawing))).text()).toContain('gold');
});

it("solves and checks the README's game", async () => {
  const env = { KIBITZ_CONFIG: configOf(join(ROOT, 'docs/examples/target.ts')) };
  expect(await kibitz(['check', '--games', '50'], { env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('3 with a proven optimum'),
  });
});
