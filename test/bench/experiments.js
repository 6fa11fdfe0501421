// Times an experiment's results and the planner, over copies of simulated Collapse Logic players in two arms, and
// moves a second with an experiment and without. `--keep DIR` keeps the data for the next run.
const { execFileSync } = require('node:child_process');
const { existsSync, mkdirSync, mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { median } = require('#analytics/index');
const { GAMES } = require('#engines/registry');
const { DAY } = require('#game/time');
const { openStore } = require('../../dist/apps/server/src/store/open-store');
const { playedLog, storeCopies } = require('../support/played-log');
const kibitz = require('./throughput/kibitz');
const { closedLoop, withTables } = require('./throughput/load');
const { timeOf } = require('./throughput/time-of');

const SIZES = [10_000, 100_000];
const PARTIES = 100;
/** A result reads a row for each player however much they played, so a few levels each are enough. */
const COMMANDS_EACH = 10;
const TABLES = 200;

function start(server, game, metric) {
  const body = { name: 'A/A', baseVersion: 1, metric, plannedPlayers: 100_000, arms: [{ name: 'A' }, { name: 'B' }] };
  const headers = { authorization: `Bearer ${server.designerToken}`, 'content-type': 'application/json' };
  return server.api(`/experiments/${game}`, { method: 'POST', headers, body: JSON.stringify(body) });
}

/** Each player's first commands, as the server would have stored them in the arms, which take turns. */
async function logIn({ id, arms }) {
  const games = GAMES.filter((game) => game.id === 'collapse');
  const streams = new Map();
  return (await playedLog(PARTIES, { games, to: Date.now(), lasts: 28 * DAY })).flatMap((append) => {
    if (!streams.has(append.stream)) streams.set(append.stream, { arm: arms[streams.size % 2], commands: 0 });
    const player = streams.get(append.stream);
    if (++player.commands > COMMANDS_EACH) return [];
    const events = append.events.map(({ step, event, ...rest }) => ({
      ...rest,
      step: step?.seq === 0 ? { ...step, experiment: id } : step,
      event: 'rulesVersion' in event ? { ...event, rulesVersion: player.arm.rulesVersion } : event,
    }));
    return { ...append, events };
  });
}

async function fill(data, players) {
  mkdirSync(data, { recursive: true });
  const server = await kibitz.start(data);
  const experiment = await start(server, 'collapse', 'three-stars:w1_02').finally(() => server.stop());
  const store = await openStore({ data });
  await storeCopies(store, await logIn(experiment), players, ({ revision }) => Number(revision === 0));
  await store.close();
  execFileSync(process.execPath, [kibitz.BIN, 'rebuild', '--data', data], { stdio: ['ignore', 'ignore', 'inherit'] });
}

async function measure(data, size) {
  if (!existsSync(data)) await fill(data, size);
  const server = await kibitz.start(data);
  try {
    const results = '/experiments/collapse/1?population=simulated';
    while ((await server.api(results)).behind);
    const { players, verdict, arms, context } = await server.api(results);
    if (context.length === 0) throw new Error(`There is no result to time: ${verdict}.`);
    const plan = (metric) => `/experiments/collapse/plan?population=simulated&metric=${metric}`;
    const replays = `/matches?game=collapse&population=simulated&sample=1&limit=6&slice=`;
    const paths = {
      results,
      replays: replays + encodeURIComponent(arms[1].replays[0].slice),
      planRetention: plan('retention-1'),
      planThreeStars: plan('three-stars:w1_02'),
      planLevelsCleared: plan('levels-cleared'),
      planCounter: plan('counter:purple'),
    };
    const ms = {};
    for (const [name, path] of Object.entries(paths)) ms[name] = await timeOf(server, path);
    return { players, ms };
  } finally {
    await server.stop();
  }
}

function movesPerSecond(experimenting, seconds) {
  const target = {
    ...kibitz,
    async start(data) {
      const server = await kibitz.start(data);
      if (experimenting) await start(server, 'mineseeker', 'counter:points');
      return server;
    },
  };
  return withTables(target, TABLES, async (server, tables) => {
    await closedLoop(server, tables, (so) => so.seconds > seconds / 2);
    return (await closedLoop(server, tables, (so) => so.seconds > seconds)).movesPerSecond;
  });
}

async function run({ keep, rounds = 3, seconds = 4 } = {}) {
  const ratios = [];
  for (let round = 0; round < rounds; round++) {
    ratios.push((await movesPerSecond(true, seconds)) / (await movesPerSecond(false, seconds)));
  }
  const figures = { movesInAnExperimentOverWithout: median(ratios) };
  const folder = keep ?? mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
  try {
    for (const size of SIZES) figures[size] = await measure(join(folder, `experiment-${size}`), size);
  } finally {
    if (!keep) rmSync(folder, { recursive: true, force: true });
  }
  return figures;
}

module.exports = { run };
