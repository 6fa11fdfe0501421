// Rebuilds the read models from logs of two sizes, each in a process of its own: `node test/bench/rebuild.js [EVENTS…]`.
const { execFileSync } = require('node:child_process');
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { openStore } = require('../../dist/apps/server/src/store/open-store');
const { playedLog, storeCopies } = require('../support/played-log');

const PARTIES = 30;

async function measure(data) {
  require('reflect-metadata');
  const { rebuild } = require('../../dist/apps/server/src/upkeep/rebuild');
  const store = await openStore({ data });
  const problem = (text) => {
    throw new Error(text);
  };
  const [began, cpu] = [performance.now(), process.cpuUsage()];
  const { events } = await rebuild({ data }, store, { progress() {}, problem });
  const { user, system } = process.cpuUsage(cpu);
  const seconds = (performance.now() - began) / 1000;
  await store.close();
  return {
    eventsPerSecond: Math.round(events / seconds),
    cpuMicrosPerEvent: (user + system) / events,
    peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024),
  };
}

async function run({ sizes = [100_000, 1_000_000] } = {}) {
  const log = await playedLog(PARTIES);
  const duels = log.filter(({ stream }) => stream.startsWith('mineseeker-'));
  return { allGames: await rebuildEach(log, sizes), mineseeker: await rebuildEach(duels, sizes) };
}

async function rebuildEach(log, sizes) {
  const figures = {};
  for (const size of sizes) {
    const data = mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
    try {
      const store = await openStore({ data });
      await storeCopies(store, log, size, ({ events }) => events.length);
      await store.close();
      const measured = JSON.parse(
        execFileSync(process.execPath, [__filename, '--measure', data], { encoding: 'utf8' }),
      );
      for (const [name, value] of Object.entries(measured)) figures[`${name}At${size}`] = value;
    } finally {
      rmSync(data, { recursive: true, force: true });
    }
  }
  return figures;
}

module.exports = { run };
if (require.main === module) {
  const words = process.argv.slice(2);
  if (words[0] === '--measure') measure(words[1]).then((measured) => console.log(JSON.stringify(measured)));
  else run(words.length > 0 ? { sizes: words.map(Number) } : {}).then(console.log);
}
