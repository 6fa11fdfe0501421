// What a move costs on 1, 2 and 4 `api` replicas with the log in PostgreSQL, and how much the log's one lock admits.
require('tsx/cjs');
const { readFileSync } = require('node:fs');
const { join, resolve } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { openStore } = require('../../dist/apps/server/src/store/open-store');
const { query, startPostgres } = require('../cluster/support/postgres');
const { appendTo, newStream } = require('../support/appends');
const { spawnServer } = require('../support/process');
const { BIN, openTable } = require('./throughput/kibitz');
const { percentile } = require('./throughput/load');

/** Flat out, moves share commits. Paced, most have a commit and a wake-up to themselves, as in real play. */
const THINK_MS = { flatOut: 0, paced: 200 };
const MATCHES = 200;
/** V8 compiles by how much code has run, so each replica warms up on as many moves. */
const WARM_UP_MOVES = 25_000;
const TICKS_PER_SECOND = 100;

/** Of a process and its children, past and present. */
function cpuSeconds(pid) {
  const read = (file) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
  try {
    const ticks = read('stat').split(') ')[1].split(' ').slice(11, 15).map(Number);
    const children = read(`task/${pid}/children`).split(' ').filter(Boolean);
    return sum(ticks) / TICKS_PER_SECOND + sum(children.map(cpuSeconds));
  } catch (error) {
    if (error.code === 'ENOENT') return 0;
    throw error;
  }
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Seats land on the replicas as a balancer without sticky sessions puts them: every pairing is as likely. */
async function openTables(replicas, count, apart) {
  const tables = [];
  for (let index = 0; index < count; index++) {
    const homes = [index, apart ? index : Math.floor(index / replicas.length)].map(
      (each) => replicas[each % replicas.length],
    );
    const [{ url }] = homes;
    const balancer = {
      get url() {
        return homes.shift().url;
      },
      api: async (path, options) => (await fetch(`${url}/api/v1${path}`, options)).json(),
    };
    let moved;
    const table = await openTable(balancer, () => moved());
    tables.push({ ...table, play: () => new Promise((resolve) => ((moved = resolve), table.move())) });
  }
  return tables;
}

async function play(tables, thinkMs, until) {
  const latencies = [];
  const startedAt = performance.now();
  const seconds = () => (performance.now() - startedAt) / 1000;
  await Promise.all(
    tables.map(async (table) => {
      while (!until({ moves: latencies.length, seconds: seconds() })) {
        if (thinkMs) await sleep(thinkMs * (0.5 + Math.random()));
        const sentAt = performance.now();
        await table.play();
        latencies.push(performance.now() - sentAt);
      }
    }),
  );
  return { moves: latencies.length, seconds: seconds(), p99Ms: percentile(latencies, 0.99) };
}

/**
 * One more replica than `count` runs, and nobody connects to it. `apart` is the control: each replica has a database of
 * its own, so what it adds to one replica's cost comes from smaller commits and shared cores alone.
 */
async function measure(postgres, count, { seconds, bin, apart = false }) {
  const url = await postgres.newDatabase();
  const [{ pid }] = await query(url, "SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1) AS pid");
  const roles = ['projector', 'api', ...Array(count).fill('api')];
  const start = async (role, index) => {
    const own = apart && index > 2 ? await postgres.newDatabase() : url;
    return spawnServer({ bin, env: { KIBITZ_STORE_URL: own, KIBITZ_DATABASE_URL: own }, args: ['--role', role] });
  };
  const servers = await Promise.all(roles.map(start));
  const kill = () => servers.forEach((server) => server.kill());
  process.once('exit', kill);
  const replicas = servers.slice(2);
  const tables = await openTables(replicas, MATCHES, apart);
  const cpu = () => [pid, ...servers.map((server) => server.pid())].map(cpuSeconds);
  try {
    await play(tables, 0, ({ moves }) => moves >= WARM_UP_MOVES * count);
    const results = {};
    for (const [name, thinkMs] of Object.entries(THINK_MS)) {
      const before = cpu();
      const played = await play(tables, thinkMs, (done) => done.seconds >= seconds);
      const [database, projector, idle, ...busy] = cpu().map((now, at) => ((now - before[at]) / played.moves) * 1e6);
      results[name] = {
        movesPerSecond: played.moves / played.seconds,
        p99Ms: played.p99Ms,
        replicasMicrosPerMove: sum(busy),
        projectorMicrosPerMove: projector,
        postgresMicrosPerMove: database,
        idleAsShareOfBusy: idle / (sum(busy) / count),
      };
    }
    const [{ bytes }] = await query(
      url,
      "SELECT pg_total_relation_size('log_appends') / count(*) AS bytes FROM log_appends",
    );
    return { ...results, logBytesPerMove: Number(bytes) };
  } finally {
    tables.forEach((table) => table.close());
    await Promise.all(servers.map((server) => server.stop()));
    process.off('exit', kill);
  }
}

/** Four writers that do nothing else, each with so many appends in every commit. */
async function appendsPerSecond(postgres, perCommit, seconds) {
  const storeUrl = await postgres.newDatabase();
  const stores = await Promise.all([1, 2, 3, 4].map(() => openStore({ data: '', storeUrl })));
  for (const store of stores) store.subscribe(null, { wants: () => false, onAppends() {}, onError: console.error });
  const endsAt = performance.now() + seconds * 1000;
  let appends = 0;
  const write = async (store, stream) => {
    for (let revision = 0; performance.now() < endsAt; appends++) await store.append(appendTo(stream, revision++));
  };
  await Promise.all(stores.flatMap((store) => Array.from({ length: perCommit }, () => write(store, newStream()))));
  await Promise.all(stores.map((store) => store.close()));
  return appends / seconds;
}

async function run({ seconds = 10, only = ['1', '2', '4', '4apart'], against } = {}) {
  if (process.platform !== 'linux') throw new Error('This benchmark reads CPU times from /proc, which needs Linux.');
  const bin = against ? join(resolve(against), 'bin/kibitz.js') : BIN;
  const postgres = await startPostgres();
  try {
    const replicas = {};
    for (const count of only) {
      replicas[count] = await measure(postgres, parseInt(count), { seconds, bin, apart: count.endsWith('apart') });
      console.error(`${count}: ${Math.round(replicas[count].flatOut.movesPerSecond)} moves a second`);
    }
    const cost = (count, load) => replicas[count][load].replicasMicrosPerMove;
    const multiples = (count) => Object.keys(THINK_MS).map((load) => [load, cost(count, load) / cost(only[0], load)]);
    const growth = only.slice(1).map((count) => [count, Object.fromEntries(multiples(count))]);
    const lock = {};
    for (const size of [1, 10, 100]) lock[`${size}PerCommit`] = await appendsPerSecond(postgres, size, 3);
    return { replicas, cpuPerMoveAsMultipleOfFirst: Object.fromEntries(growth), appendsPerSecond: lock };
  } finally {
    await postgres.remove();
  }
}

module.exports = { run };
