// Times every chart, sweep and preview on the built server while live matches are played against it.
// `node test/bench/analytics.js [MATCHES…] [GAME…]`: the stored matches are shared equally among the games.
const { execFileSync } = require('node:child_process');
const { setTimeout: sleep } = require('node:timers/promises');
const { median } = require('#analytics/index');
const { GAMES } = require('#engines/registry');
const { openStore } = require('../../dist/apps/server/src/store/open-store');
const { playedLog, storeCopies } = require('../support/played-log');
const kibitz = require('./throughput/kibitz');
const { latenciesDuring, withTables } = require('./throughput/load');

const PARTIES = 60;
const REPEATS = 5;
const LIVE_MATCHES = 20;
/** The first, uncompiled moves say nothing about the queries. */
const WARM_UP_MS = 5000;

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
  execFileSync(process.execPath, [kibitz.BIN, 'rebuild', '--data', data], { stdio: ['ignore', 'ignore', 'inherit'] });
  // Otherwise the live moves' commits would queue behind the writing out of all this.
  if (process.platform !== 'win32') execFileSync('sync');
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
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    // Parsing it here would delay the moves that are being timed.
    await response.arrayBuffer();
    if (repeat > 0) times.push(performance.now() - began);
  }
  return median(times);
}

/** Every chart, and every sweep and preview, as `[name, path, body]`. */
function requestsOf(games) {
  return {
    charts: games.flatMap(({ id }) => [
      [`${id} matches`, `/matches?game=${id}`],
      [`${id} sample`, `/matches?game=${id}&sample=1`],
      ...CHARTS[id].map((chart) => [`${id} ${chart}`, `/analytics/${id}/${chart}`]),
    ]),
    rescoring: games.flatMap(({ id }) => [
      ...SWEEPS[id].map((rule) => [`${id} ${rule}`, `/analytics/${id}/threshold?rule=${rule}`]),
      [`${id} preview`, `/rules/${id}/preview`, { changes: CHANGES[id] }],
    ]),
  };
}

async function measure(server, games) {
  const requests = requestsOf(games);
  const [charts, rescoring] = [{}, {}];
  for (const [name, ...request] of requests.charts) charts[name] = Math.round(await time(server, ...request));
  for (const [name, ...request] of requests.rescoring) rescoring[name] = Math.round(await time(server, ...request));
  const slowest = (times) => Math.max(...Object.values(times));
  return { slowestChart: slowest(charts), slowestSweepOrPreview: slowest(rescoring), ...charts, ...rescoring };
}

async function run({ sizes = [10_000, 100_000], games = GAMES } = {}) {
  const logs = [];
  for (const game of games) logs.push(await playedLog(PARTIES, { games: [game], to: Date.now() }));
  const figures = {};
  for (const size of sizes) {
    const start = (data) => fill(data, logs, size).then(() => kibitz.start(data));
    await withTables({ ...kibitz, start }, LIVE_MATCHES, async (server, tables) => {
      await latenciesDuring(tables, () => sleep(WARM_UP_MS));
      let times;
      const { p99Ms } = await latenciesDuring(tables, async () => (times = await measure(server, games)));
      const all = { liveMoveP99: Math.round(p99Ms), ...times };
      for (const [name, ms] of Object.entries(all)) figures[`${name} (ms at ${size} matches)`] = ms;
    });
  }
  return figures;
}

module.exports = { run, requestsOf, time };
if (require.main === module) {
  const words = process.argv.slice(2);
  const [sizes, games] = [words.map(Number).filter(Boolean), GAMES.filter(({ id }) => words.includes(id))];
  run({ ...(sizes.length > 0 && { sizes }), ...(games.length > 0 && { games }) }).then(console.log);
}
