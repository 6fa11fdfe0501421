// Latency and memory with 5,000 connected players, each of whom moves every 2 s.
const { setTimeout: sleep } = require('node:timers/promises');
const { setFlagsFromString } = require('node:v8');
const kibitz = require('./throughput/kibitz');
const { percentile, withTables } = require('./throughput/load');
const floor = require('./throughput/peers/floor');

const PLAYERS = 5000;
/** Two players share a match, so the match sees a move every second. */
const MOVE_EVERY_MS = 1000;
const WARM_UP_MS = 5000;
/** Memory grows until the first matches have ended and been replaced. */
const SECONDS = 180;

async function pacedPlay(tables, seconds) {
  const measureFrom = performance.now() + WARM_UP_MS;
  const until = measureFrom + seconds * 1000;
  const latencies = [];
  const playing = tables.map(async ({ play }, index) => {
    const firstAt = performance.now() + (index / tables.length) * MOVE_EVERY_MS;
    for (let dueAt = firstAt; dueAt < until; dueAt += MOVE_EVERY_MS) {
      await sleep(Math.max(0, dueAt - performance.now()));
      await play();
      // Timed from when the move was due, so that a stall counts against the moves that it held back.
      if (dueAt >= measureFrom) latencies.push(performance.now() - dueAt);
    }
  });
  await Promise.all(playing);
  return {
    movesPerSecond: latencies.length / seconds,
    p50Ms: percentile(latencies, 0.5),
    p99Ms: percentile(latencies, 0.99),
  };
}

async function run({ seconds = SECONDS, only = ['floor'] } = {}) {
  // The players' own collections would count against the server, so this process makes few.
  setFlagsFromString('--heap-growing-percent=2000');
  const own = await withTables(kibitz, PLAYERS / 2, async (server, tables) => ({
    ...(await pacedPlay(tables, seconds)),
    sockets: await server.metric('kibitz_sockets'),
    peakMegabytes: await server.peakMegabytes(),
  }));
  if (!only.includes('floor')) return own;
  // The least that a durable server can do shows how much of the tail is the machine's.
  return { ...own, floor: await withTables(floor, PLAYERS / 2, (_, tables) => pacedPlay(tables, seconds)) };
}

module.exports = { run };
