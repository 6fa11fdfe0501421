// Milliseconds from saving a file of a template until `kibitz dev` has put it to use, and a start for comparison.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const { setTimeout: sleep } = require('node:timers/promises');

const ROOT = join(__dirname, '../..');
const BETWEEN_SAVES_MS = 2000;
const EDITS = {
  rules: ['game.ts', (text, round) => text.replace(/title: '\w+/, `title: 'Round${round}`)],
  board: ['board.css', (text, round) => `${text}\n.round${round} { color: red }`],
  level: ['levels/01.json', (text, round) => JSON.stringify({ ...JSON.parse(text), title: `Round ${round}` })],
};

async function run({ rounds = 9 }) {
  const cwd = mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
  cpSync(join(ROOT, 'examples/puzzle'), cwd, { recursive: true });
  const began = performance.now();
  const stdio = ['ignore', 'pipe', 'inherit'];
  const child = spawn(process.execPath, [join(ROOT, 'bin/kibitz.js'), 'dev', '--port', '0'], { cwd, stdio });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const printed = async (words) => {
    for (let line; !(line = await lines.next()).done;) if (line.value.includes(words)) return line.value;
    throw new Error('kibitz dev ended.');
  };
  try {
    const url = (await printed('listening on')).split(' ').at(-1);
    const figures = { firstStartMs: performance.now() - began };
    for (const [kind, [name, edit]] of Object.entries(EDITS)) {
      const times = [];
      for (let round = 0; round < rounds; round++) {
        await sleep(BETWEEN_SAVES_MS);
        const savedAt = performance.now();
        writeFileSync(join(cwd, name), edit(readFileSync(join(cwd, name), 'utf8'), round));
        await printed('Reloaded');
        await (await fetch(`${url}/api/v1/dev/state`)).json();
        times.push(performance.now() - savedAt);
      }
      times.sort((one, other) => one - other);
      figures[kind] = { medianMs: times[rounds >> 1], slowestMs: times.at(-1) };
    }
    return figures;
  } finally {
    if (child.kill()) await once(child, 'exit');
    rmSync(cwd, { recursive: true, force: true });
  }
}

module.exports = { run };
