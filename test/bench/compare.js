// This checkout beside another that is built, in turns: `npm run bench -- compare --against DIR`.
const { execFileSync } = require('node:child_process');
const { cpSync, mkdirSync, mkdtempSync, rmSync } = require('node:fs');
const { createRequire } = require('node:module');
const { tmpdir } = require('node:os');
const { join, resolve } = require('node:path');
const { median } = require('#analytics/index');
const { GAMES } = require('#engines/registry');
const { requestsOf, time } = require('./analytics');
const { movesOf } = require('./throughput');
const kibitz = require('./throughput/kibitz');

const MATCHES = 100_000;
const PARTIES = 60;

/** The other checkout writes the log, so that the older of the two can read it. */
async function fill(data, other) {
  mkdirSync(data);
  const { playedLog, storeCopies } = require(join(other, 'test/support/played-log'));
  const store = await require(join(other, 'dist/apps/server/src/store/open-store')).openStore({ data });
  const starts = ({ events }) => (events.some(({ step }) => step?.seq === 0) ? 1 : 0);
  for (const game of createRequire(join(other, 'package.json'))('#engines/registry').GAMES) {
    await storeCopies(store, await playedLog(PARTIES, { games: [game], to: Date.now() }), MATCHES / 3, starts);
  }
  await store.close();
}

/** The median of each side's rounds. They take turns at going first. */
async function inTurns(sides, rounds, measure) {
  const taken = new Map(sides.map((side) => [side, []]));
  for (let round = 0; round < rounds; round++) {
    for (const side of round % 2 ? sides.toReversed() : sides) taken.get(side).push(await measure(side));
  }
  return sides.map((side) => median(taken.get(side)));
}

const shown = ([own, other]) => `${own.toFixed(1)} against ${other.toFixed(1)}: ${(own / other).toFixed(2)}×`;

function rebuildSeconds({ bin, data }) {
  const began = performance.now();
  execFileSync(process.execPath, [bin, 'rebuild', '--data', data], { stdio: 'ignore' });
  return (performance.now() - began) / 1000;
}

async function timeRequests(sides, rounds) {
  const servers = await Promise.all(sides.map(({ data, bin }) => kibitz.start(data, bin)));
  const figures = {};
  try {
    for (const [kind, requests] of Object.entries(requestsOf(GAMES))) {
      const sums = [0, 0];
      for (const [name, ...request] of requests) {
        const times = await inTurns(servers, rounds, (server) => time(server, ...request));
        times.forEach((ms, side) => (sums[side] += ms));
        figures[`${name} (ms)`] = shown(times);
      }
      figures[`all ${kind} (ms)`] = shown(sums);
    }
    return figures;
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}

async function run({ against, rounds = 4, seconds = 8, only = ['rebuild', 'requests', 'moves'] }) {
  if (!against) throw new Error('Name a built checkout to compare with: --against DIR.');
  const folder = mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
  const sides = [kibitz.BIN, resolve(against, 'bin/kibitz.js')].map((bin, side) => ({
    bin,
    data: join(folder, `${side}`),
  }));
  const figures = {};
  try {
    if (only.includes('rebuild') || only.includes('requests')) {
      await fill(sides[1].data, resolve(against));
      cpSync(sides[1].data, sides[0].data, { recursive: true });
      figures['rebuild (s)'] = shown(await inTurns(sides, only.includes('rebuild') ? rounds : 1, rebuildSeconds));
    }
    if (only.includes('requests')) Object.assign(figures, await timeRequests(sides, rounds));
    if (only.includes('moves')) {
      const moves = async ({ bin }) =>
        (await movesOf({ ...kibitz, start: (data) => kibitz.start(data, bin) }, seconds)).movesPerSecond;
      figures['moves a second'] = shown(await inTurns(sides, rounds, moves));
    }
    return figures;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

module.exports = { run };
