// Times every chart, sweep and preview on the built server while live matches are played against it.
// `node test/bench/analytics.js [MATCHES…] [GAME…]`: the stored matches are shared equally among the games.
const { execFileSync } = require('node:child_process');
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { median, quantile } = require('#analytics/index');
const { GAMES } = require('#engines/registry');
const { KibitzClient } = require('#protocol/index');
const { openStore } = require('../../dist/apps/server/src/store/open-store');
const { playedLog, storeCopies } = require('../support/played-log');
const kibitz = require('./throughput/kibitz');

const KIBITZ = join(__dirname, '../../bin/kibitz.js');
const PARTIES = 60;
const REPEATS = 5;
const LIVE_MATCHES = 20;
const THINK_MS = 100;

const CHARTS = {
  mineseeker: ['bonuses'],
  collapse: ['bonuses', 'difficulty', 'attention', 'pars', 'par?level=w1_01', 'levels/w1_01', 'levels/w1_01/moves'],
  wordplay: ['bonuses', 'difficulty', 'attention', 'levels/1', 'levels/1/words', 'missing-words'],
};
const SWEEPS = {
  mineseeker: ['endgameThreshold', 'safeCellMinimum'],
  collapse: [],
  wordplay: ['speedLevels', 'speedWindowMinutes', 'streakDays'],
};
const CHANGES = {
  mineseeker: { endgameThreshold: 16, safeCellPoints: 0.3 },
  collapse: { par: { w1_03: 12 }, twoStarSlack: 1, unlockStars: { 2: 18 } },
  wordplay: { speedLevels: 6, streakDays: 2 },
};

async function fill(data, logs, matches) {
  const store = await openStore({ data });
  const starts = ({ events }) => (events.some(({ step }) => step?.seq === 0) ? 1 : 0);
  for (const log of logs) await storeCopies(store, log, matches / logs.length, starts);
  await store.close();
  execFileSync(process.execPath, [KIBITZ, 'rebuild', '--data', data], { stdio: ['ignore', 'ignore', 'inherit'] });
  // Otherwise the live moves' commits would queue behind the writing out of all this.
  if (process.platform !== 'win32') execFileSync('sync');
}

/** Two people reveal covered cells, match after match, until `live.over`. */
async function playLive(url, live) {
  const [red, blue] = [0, 1].map(() => new KibitzClient({ url, retryForMs: 0 }));
  await Promise.all([red.createPlayer(), blue.createPlayer()]);
  while (!live.over) {
    const match = await red.start('mineseeker');
    let { view, status } = await blue.send(match, { type: 'join' });
    while (status === 'playing' && !live.over) {
      await sleep(THINK_MS * (0.5 + Math.random()));
      const cell = view.board.join('').indexOf('.');
      const began = performance.now();
      const reveal = { type: 'reveal', row: Math.floor(cell / 16), col: cell % 16 };
      ({ view, status } = await (view.turn === 'red' ? red : blue).send(match, reveal));
      live.latencies.push(performance.now() - began);
    }
  }
}

/** The median time of a request, after one that warms its thread. */
async function time({ url, designerToken }, path, body) {
  const times = [];
  for (let repeat = 0; repeat <= REPEATS; repeat++) {
    const began = performance.now();
    const response = await fetch(`${url}/api/v1${path}${path.includes('?') ? '&' : '?'}population=simulated`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${designerToken}`, ...(body && { 'content-type': 'application/json' }) },
      body: JSON.stringify(body),
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${path}: ${answer.detail}`);
    if (repeat > 0) times.push(performance.now() - began);
  }
  return Math.round(median(times));
}

async function measure(server, games) {
  const charts = {};
  const rescoring = {};
  for (const { id } of games) {
    charts[`${id} matches`] = await time(server, `/matches?game=${id}`);
    charts[`${id} sample`] = await time(server, `/matches?game=${id}&sample=1`);
    for (const chart of CHARTS[id]) charts[`${id} ${chart}`] = await time(server, `/analytics/${id}/${chart}`);
    for (const rule of SWEEPS[id])
      rescoring[`${id} ${rule}`] = await time(server, `/analytics/${id}/threshold?rule=${rule}`);
    rescoring[`${id} preview`] = await time(server, `/rules/${id}/preview`, { changes: CHANGES[id] });
  }
  const slowest = (times) => Math.max(...Object.values(times));
  return { slowestChart: slowest(charts), slowestSweepOrPreview: slowest(rescoring), ...charts, ...rescoring };
}

async function run({ sizes = [10_000, 100_000], games = GAMES } = {}) {
  const logs = [];
  for (const game of games) logs.push(await playedLog(PARTIES, { games: [game], to: Date.now() }));
  const figures = {};
  for (const size of sizes) {
    const data = mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
    const live = { over: false, latencies: [] };
    let server;
    try {
      await fill(data, logs, size);
      server = await kibitz.start(data);
      const playing = Array.from({ length: LIVE_MATCHES }, () => playLive(server.url, live));
      const [times] = await Promise.all([measure(server, games).finally(() => (live.over = true)), ...playing]);
      const all = { liveMoveP99: Math.round(quantile(live.latencies, 0.99)), ...times };
      for (const [name, ms] of Object.entries(all)) figures[`${name} (ms at ${size} matches)`] = ms;
    } finally {
      await server?.stop();
      rmSync(data, { recursive: true, force: true });
    }
  }
  return figures;
}

module.exports = { run };
if (require.main === module) {
  const words = process.argv.slice(2);
  const [sizes, games] = [words.map(Number).filter(Boolean), GAMES.filter(({ id }) => words.includes(id))];
  run({ ...(sizes.length > 0 && { sizes }), ...(games.length > 0 && { games }) }).then(console.log);
}
