// From a CSV of made-up attempts to charts. Ten million take minutes, so they run only with `--only million,tenMillion`.
const { execFile } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { buffer } = require('node:stream/consumers');
const { pipeline } = require('node:stream/promises');
const { setTimeout: sleep } = require('node:timers/promises');
const { promisify } = require('node:util');
const { createGzip } = require('node:zlib');
const { seededRandom } = require('../../dist/libs/game/src/random');
const kibitz = require('./throughput/kibitz');
const { latenciesDuring, percentile, withTables } = require('./throughput/load');

const GAMES = [{ id: 'tiles', title: 'Tiles', reported: true }, 'mineseeker'];
const LEVELS = 200;
const ATTEMPTS_PER_PLAYER = 20;
const LIVE_MATCHES = 20;
const MILLION = 1_000_000;
const CHARTS = {
  difficulty: '/analytics/tiles/difficulty',
  difficultyInAPeriod: '/analytics/tiles/difficulty?from=2026-01-05',
  pars: '/analytics/tiles/pars',
  attention: '/analytics/tiles/attention',
  level: '/analytics/tiles/levels/5',
  audience: '/analytics/tiles/audience',
  attemptsBehindABar: `/matches?game=tiles&slice=${encodeURIComponent('first:level=5&board=&group=solved')}`,
  newestAttempts: '/matches?game=tiles',
};

/** In the order of time, as a warehouse gives them. Nearly all are first attempts, which is the worst case for charts. */
function* csv(rows, withIds) {
  const random = seededRandom(1);
  yield `player,level,won,time,moves,seconds${withIds ? ',id' : ''}\n`;
  for (let row = 0; row < rows;) {
    let text = '';
    for (const end = row + 1000; row < end; row++) {
      const [player, level] = [random.below(rows / ATTEMPTS_PER_PLAYER), 1 + random.below(LEVELS)];
      const time = new Date(Date.UTC(2026, 0, 1) + row * 2000).toISOString().replace('T', ' ').replace('.000Z', ' UTC');
      const cells = [`user-${player}`, level, random.below(100) > 10 + (level % 50), time];
      text += `${[...cells, 10 + random.below(40), 5 + random.below(300), ...(withIds ? [randomUUID()] : [])].join()}\n`;
    }
    yield text;
  }
}

async function inFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
  return use(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}

async function secondsFor(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** The command ends when it has printed advice from the charts. */
async function command(file, data) {
  const [config, peak] = [join(data, 'kibitz.config.json'), join(data, 'peak.js')];
  writeFileSync(config, JSON.stringify({ games: GAMES }));
  const report = "process.on('exit', () => console.log(process.resourceUsage().maxRSS))";
  writeFileSync(peak, `if (require('node:worker_threads').isMainThread) ${report}`);
  const words = ['--require', peak, kibitz.BIN, 'ingest', file, '--game', 'tiles', '--data', data, '--config', config];
  const env = { ...process.env, KIBITZ_DESIGNER_TOKEN: kibitz.DESIGNER_TOKEN };
  let output;
  const seconds = await secondsFor(async () => (output = await promisify(execFile)(process.execPath, words, { env })));
  const added = Number(/Added ([\d,]+)/.exec(output.stdout)[1].replaceAll(',', ''));
  return { added, seconds, peakMegabytes: (Number(output.stdout.trim().split('\n').at(-1)) * 1024) / 1e6 };
}

async function chartTimes(data) {
  const server = await kibitz.start(data, kibitz.BIN, GAMES);
  const medians = {};
  for (const [name, path] of Object.entries(CHARTS)) {
    const times = [];
    while (times.length < 3) times.push(1000 * (await secondsFor(() => server.api(path))));
    medians[name] = percentile(times, 0.5);
  }
  await server.stop();
  return medians;
}

function alone(rows, withIds) {
  return inFolder(async (data) => {
    const file = join(data, 'attempts.csv');
    await pipeline(csv(rows, withIds), createWriteStream(file));
    const first = await command(file, data);
    const logMegabytes = statSync(join(data, 'log.db')).size / 1e6;
    if (rows > MILLION) return { ...first, logMegabytes };
    return { ...first, logMegabytes, again: await command(file, data), chartMs: await chartTimes(data) };
  });
}

/** While matches are played on the server. */
function besidePlay(ingest) {
  return inFolder(async (folder) => {
    const file = join(folder, 'attempts.csv.gz');
    await pipeline(csv(MILLION, false), createGzip(), createWriteStream(file));
    const target = { ...kibitz, start: async (data) => ({ ...(await kibitz.start(data, kibitz.BIN, GAMES)), data }) };
    return withTables(target, LIVE_MATCHES, async (server, tables) => {
      const movesAlone = await latenciesDuring(tables, () => sleep(5000));
      let seconds;
      const movesMeanwhile = await latenciesDuring(tables, async () => {
        seconds = await secondsFor(() => ingest(file, server));
      });
      return { seconds, serverPeakMegabytes: await server.peakMegabytes(), movesAlone, movesMeanwhile };
    });
  });
}

async function upload(file, server) {
  await server.api('/results/tiles/ingests', { method: 'POST', body: await buffer(createReadStream(file)) });
  while ((await server.api(CHARTS.difficulty)).behind);
}

const USUAL = {
  million: () => alone(MILLION, false),
  millionWithIds: () => alone(MILLION, true),
  commandBesidePlay: () => besidePlay((file, { data }) => command(file, data)),
  uploadBesidePlay: () => besidePlay(upload),
};
const CASES = {
  ...USUAL,
  tenMillion: () => alone(10 * MILLION, false),
  tenMillionWithIds: () => alone(10 * MILLION, true),
};

async function run({ only = Object.keys(USUAL) } = {}) {
  const figures = {};
  for (const name of only) figures[name] = await CASES[name]();
  if (figures.million && figures.tenMillion) figures.tenOverOne = figures.tenMillion.seconds / figures.million.seconds;
  return figures;
}

module.exports = { run };
