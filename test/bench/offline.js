// What long offline attempts cost: against the same moves online, and to another player who plays meanwhile.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const { KibitzClient } = require('kibitz/client');

const LEVEL = { level: 'w1_01' };
/** The most that a push and its undo allow. */
const MOVES = Array.from({ length: 800 }, (_, made) =>
  made % 2 ? { type: 'undo' } : { type: 'push', x: 1, y: 1, direction: 'up' },
);
const UPLOADS = 100;
const REPLAYS = 10;

async function timed(times, work) {
  const began = performance.now();
  for (let done = 0; done < times; done++) await work();
  return (performance.now() - began) / times;
}

/** The player's waits for a move while `work` runs, with what `work` gives. */
async function meanwhile(player, work) {
  let [eachMs, match] = [];
  void work().then((ms) => (eachMs = ms));
  const waits = [];
  while (eachMs === undefined) {
    const made = waits.length % MOVES.length;
    if (made === 0) match = await player.start('collapse', LEVEL);
    waits.push(await timed(1, () => player.send(match, MOVES[made])));
  }
  waits.sort((one, other) => one - other);
  return { eachMs, othersMoveMs: { p50: waits[waits.length >> 1], slowest: waits.at(-1) } };
}

async function measure(url) {
  const [away, home, other] = [0, 1, 2].map(() => new KibitzClient({ url }));
  for (const client of [away, home, other]) await client.createPlayer();
  const playOnline = async () => {
    const match = await home.start('collapse', LEVEL);
    for (const move of MOVES) await home.send(match, move);
  };
  const upload = () => away.upload('collapse', { ...LEVEL, moves: MOVES });
  await playOnline();
  const first = await upload();

  const online = await meanwhile(other, () => timed(1, playOnline));
  const uploads = await meanwhile(other, () => timed(UPLOADS, upload));
  // The rest of the career lies after it in the stream.
  const replays = await meanwhile(other, () => timed(REPLAYS, () => away.replay(first)));
  return { moves: MOVES.length, online, uploads, replays, onlineOverUpload: online.eachMs / uploads.eachMs };
}

async function run() {
  const data = mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
  const words = [join(__dirname, '../../bin/kibitz.js'), 'serve', '--port', '0', '--data', data];
  const env = { ...process.env, KIBITZ_RATE_LIMITS: 'off' };
  const child = spawn(process.execPath, words, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    for await (const line of createInterface(child.stdout)) {
      if (line.includes('listening on')) return await measure(line.split(' ').at(-1));
    }
    throw new Error('kibitz serve ended.');
  } finally {
    if (child.kill()) await once(child, 'exit');
    rmSync(data, { recursive: true, force: true });
  }
}

module.exports = { run };
