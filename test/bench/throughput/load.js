const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const OPENED_AT_ONCE = 50;
const THINK_MS = 50;

/** Starts a target on a new data folder, opens its tables, and clears everything away after `use`. */
async function withTables(target, count, use) {
  const data = mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
  const server = await target.start(data);
  const tables = [];
  try {
    const open = async () => {
      let resolveMove;
      const table = await target.openTable(server, () => resolveMove());
      /** Resolves once both seats have the move. */
      const play = () => new Promise((resolve) => ((resolveMove = resolve), table.move()));
      tables.push({ ...table, play });
    };
    while (tables.length < count)
      await Promise.all(Array.from({ length: Math.min(OPENED_AT_ONCE, count - tables.length) }, open));
    return await use(server, tables);
  } finally {
    tables.forEach((table) => table.close());
    await server.stop();
    rmSync(data, { recursive: true, force: true });
  }
}

/** Each table sends its next move when both seats have the last. The clock stops when the read models have them all. */
async function closedLoop(server, tables, until) {
  const cpuBefore = await server.cpuSeconds();
  const startedAt = performance.now();
  let moves = 0;
  await Promise.all(
    tables.map(async ({ play }) => {
      for (; !until({ moves, seconds: (performance.now() - startedAt) / 1000 }); moves++) await play();
    }),
  );
  const playedAt = performance.now();
  await server.caughtUp?.();
  const endedAt = performance.now();
  return {
    moves,
    movesPerSecond: (moves / (endedAt - startedAt)) * 1000,
    cpuMicrosPerMove: (((await server.cpuSeconds()) - cpuBefore) / moves) * 1e6,
    catchUpMs: endedAt - playedAt,
  };
}

/** Times the moves of tables that think between moves, for as long as `work` lasts. */
async function latenciesDuring(tables, work) {
  const latencies = [];
  let over = false;
  const playing = tables.map(async ({ play }) => {
    while (!over) {
      await sleep(THINK_MS * (0.5 + Math.random()));
      const startedAt = performance.now();
      await play();
      latencies.push(performance.now() - startedAt);
    }
  });
  await work();
  over = true;
  await Promise.all(playing);
  return { moves: latencies.length, p50Ms: percentile(latencies, 0.5), p99Ms: percentile(latencies, 0.99) };
}

const percentile = (values, fraction) => Float64Array.from(values).sort()[Math.ceil(values.length * fraction) - 1];

module.exports = { withTables, closedLoop, latenciesDuring, percentile };
