// Usage: node -r THIS THIS HAZARD ENDING FOLDER. Ends threads of the built server while they are in the hazard.
// A real thread is there for a millisecond or two as it loads. As the threads' preload, this keeps them there.
const { once } = require('node:events');
const { readdirSync } = require('node:fs');
const { Module } = require('node:module');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { BroadcastChannel, getEnvironmentData, isMainThread, setEnvironmentData } = require('node:worker_threads');

const ROUNDS = 3;

const built = (file) => require(join(__dirname, '../../../dist/apps/server/src', file));
const channel = new BroadcastChannel('in the hazard');

const HAZARDS = {
  modules(folder) {
    const roots = readdirSync(folder).filter((name) => name.startsWith('root-'));
    require(join(folder, roots.pop()));
    channel.postMessage(null);
    for (;;) for (const root of roots) require(join(folder, root));
  },
  sqlite() {
    const overflow = require('better-sqlite3')(':memory:').prepare(
      'with recursive n(x) as (select 1 union all select x + 1 from n where x < 50000) ' +
        'select sum(iif(x = 50000, 9223372036854775807, x)) from n',
    );
    channel.postMessage(null);
    for (;;) {
      try {
        overflow.all();
      } catch (error) {
        if (error.message !== 'integer overflow') throw error;
      }
    }
  },
};

function startLane(settings) {
  const lane = new (built('workers/lane').Lane)('bots', { threads: 1, queue: 1 }, settings);
  lane.run({ index: 0, input: null }).catch(({ code }) => code === 'shutting-down' || process.exit(2));
  return () => lane.close();
}

/** Each starts a thread, and gives the function that ends it. */
const ENDINGS = {
  lane: startLane,
  projector(settings) {
    const log = { error: () => process.exit(2) };
    return built('projections/progress').runProjector(settings, log, () => undefined).close;
  },
  exit(settings) {
    startLane(settings);
    return () => process.exit(0);
  },
};

async function main([hazard, ending, folder]) {
  setEnvironmentData('hazard', { hazard, folder });
  for (let round = 0; round < ROUNDS; round++) {
    const end = ENDINGS[ending]({ data: folder });
    await once(channel, 'message');
    await sleep(5 + Math.random() * 20);
    await end();
  }
  channel.close();
}

/** In place of the first file that the thread's entry imports. */
function enterHazard({ hazard, folder }) {
  const load = Module._extensions['.js'];
  Module._extensions['.js'] = (loading, file) => {
    if (/threads.(bots|projector)\.js$/.test(loading.parent?.filename)) HAZARDS[hazard](folder);
    load(loading, file);
  };
}

if (isMainThread) void main(process.argv.slice(2));
else enterHazard(getEnvironmentData('hazard'));
