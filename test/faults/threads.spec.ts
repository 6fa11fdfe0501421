import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { removeFolder, tempFolder } from '../support/api';

const SCRIPT = join(__dirname, 'support/end-threads.js');
const GRAPHS = 20;
const DEPTH = 200;

let folder: string;

/** ES modules that take far longer to link than to read: each name is sought through a long chain of `export *`. */
beforeAll(() => {
  folder = tempFolder();
  const write = (name: string, code: string) => writeFileSync(join(folder, `${name}.mjs`), code);
  const names = Array.from({ length: GRAPHS }, (_, graph) => Array.from({ length: 300 }, (_, n) => `g${graph}n${n}`));
  for (let link = 0; link < DEPTH; link++) write(`chain-${link}`, `export * from './chain-${link + 1}.mjs';`);
  write(`chain-${DEPTH}`, `export let ${names.join()};`);
  for (let graph = 0; graph < GRAPHS; graph++) {
    write(`root-${graph}`, `import './slow-${graph}.mjs'; import './next-${graph}.mjs';`);
    write(`slow-${graph}`, `import { ${names[graph]!.join()} } from './chain-0.mjs';`);
    write(`next-${graph}`, '');
  }
});
afterAll(() => removeFolder(folder));

describe.each([
  ['loads ES modules', 'modules'],
  ['is in a call to SQLite that fails', 'sqlite'],
])('while a thread %s', (_, hazard) => {
  it.each([
    ['a lane closes', 'lane'],
    ['the projector stops', 'projector'],
    ['the process exits', 'exit'],
  ])('%s without an abort', (_, ending) => {
    // Under the time after which a thread is ended regardless.
    const options = { cwd: folder, encoding: 'utf8', timeout: 11_000 } as const;
    const ended = spawnSync(process.execPath, ['-r', SCRIPT, SCRIPT, hazard, ending, folder], options);
    expect(ended).toMatchObject({ status: 0, signal: null, stderr: '' });
  });
});
