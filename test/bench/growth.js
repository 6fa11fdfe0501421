// What grows with history, at 2,000 and 20,000 simulated players: the first start after a restore, pages of lists,
// WordPlay's sweeps, and players' reads while 20 previews run.
// `--keep DIR` keeps the data folders (5 GB) there for the next run, and `--only 2000` picks a size.
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { median } = require('#analytics/index');
const { deleteSqliteFile } = require('../../dist/apps/server/src/database/database');
const { fill } = require('./growth/fill');
const kibitz = require('./throughput/kibitz');

const SIZES = [2000, 20_000];
const PREVIEWS = 20;
const READS_UNDER_LOAD = 15;
/** Before the copies' last days, so that nearly every match is newer. */
const LONG_AGO = Date.UTC(2026, 0, 7, 12);

/** Asks until the path answers 200, and gives the seconds since `began`. */
async function secondsUntil(url, began) {
  while (!(await fetch(url)).ok) await sleep(50);
  return (performance.now() - began) / 1000;
}

/** One request's milliseconds. */
async function timed({ url, designerToken }, path, { token = designerToken, ...options } = {}) {
  const began = performance.now();
  const response = await fetch(`${url}/api/v1${path}`, { headers: { authorization: `Bearer ${token}` }, ...options });
  const text = await response.text();
  if (!response.ok) throw new Error(`${path}: ${text}`);
  return performance.now() - began;
}

/** Each path's median, after a request that warms its thread. */
async function medians(server, paths, repeats, options) {
  const figures = {};
  for (const [name, path] of Object.entries(paths)) {
    const times = [];
    while (times.length <= repeats) times.push(await timed(server, path, options));
    figures[name] = median(times.slice(1));
  }
  return figures;
}

function listsOf(players, playerId) {
  const cursor = Buffer.from(JSON.stringify([LONG_AGO, ''])).toString('base64url');
  const board = '/leaderboards/wordplay?population=simulated';
  return {
    all: '/matches',
    human: '/matches?population=human',
    simulated: '/matches?population=simulated',
    none: '/matches?mode=daily&outcome=forfeited&rulesVersion=2',
    level: '/matches?level=3&status=finished',
    player: `/matches?player=${playerId}`,
    deepPage: `/matches?game=wordplay&cursor=${cursor}`,
    sample: '/matches?sample=1',
    leaderboard: board,
    leaderboardEnd: `${board}&cursor=${players - 50}`,
    ratings: '/leaderboards/mineseeker?population=simulated',
  };
}

function readsOf(playerId) {
  return {
    leaderboard: '/leaderboards/wordplay?population=simulated',
    matchList: '/matches',
    profile: `/players/${playerId}`,
    turns: '/me/turns',
  };
}

function preview(server, number, signal) {
  const body = JSON.stringify({ changes: { speedLevels: 2 + number } });
  return timed(server, '/rules/wordplay/preview?population=simulated', { method: 'POST', body, signal });
}

/** Keeps 20 previews asked for while it reads, and then walks away from them all. */
async function duringPreviews(server, reads, token) {
  const leaving = new AbortController();
  const designers = Array.from({ length: PREVIEWS }, async (_, number) => {
    try {
      for (;;) await preview(server, number, leaving.signal);
    } catch (error) {
      if (!leaving.signal.aborted) throw error;
    }
  });
  const times = Object.fromEntries(Object.keys(reads).map((name) => [name, []]));
  for (let round = 0; round < READS_UNDER_LOAD; round++) {
    await sleep(300);
    for (const [name, path] of Object.entries(reads)) times[name].push(await timed(server, path, { token }));
  }
  leaving.abort();
  await Promise.all(designers);
  const nextChartAfterLeaving = await timed(server, '/analytics/collapse/audience');
  const figures = Object.entries(times).map(([name, ms]) => [name, { median: median(ms), worst: Math.max(...ms) }]);
  return { ...Object.fromEntries(figures), nextChartAfterLeaving };
}

async function measure(data, players) {
  deleteSqliteFile({ data }, 'snapshots');
  const began = performance.now();
  const server = await kibitz.start(data);
  try {
    const startSeconds = {
      healthz: await secondsUntil(`${server.url}/healthz`, began),
      readyz: await secondsUntil(`${server.url}/readyz`, began),
    };
    while ((await server.metric('kibitz_schedule_progress_ratio')) < 1) await sleep(250);
    startSeconds.wholeLogRead = (performance.now() - began) / 1000;
    await server.caughtUp();
    const { items } = await server.api('/leaderboards/wordplay?population=simulated&limit=1');
    const playerId = items[0].player.id;
    const { token } = await server.api('/players', { method: 'POST' });
    const sweeps = ['speedWindowMinutes', 'speedLevels', 'streakDays'].map((rule) => [
      rule,
      `/analytics/wordplay/threshold?population=simulated&rule=${rule}`,
    ]);
    return {
      startSeconds,
      listMs: await medians(server, listsOf(players, playerId), 9),
      sweepMs: await medians(server, Object.fromEntries(sweeps), 3),
      previewMs: await preview(server, 0),
      readsAloneMs: await medians(server, readsOf(playerId), 9, { token }),
      duringPreviewsMs: await duringPreviews(server, readsOf(playerId), token),
    };
  } finally {
    await server.stop();
  }
}

async function run({ keep, only = SIZES } = {}) {
  const folder = keep ?? mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
  try {
    const figures = {};
    for (const players of only.map(Number)) {
      const data = join(folder, String(players));
      await fill(data, players);
      figures[`at${players}`] = await measure(data, players);
    }
    return figures;
  } finally {
    if (!keep) rmSync(folder, { recursive: true, force: true });
  }
}

module.exports = { run };
