// Live moves' latency on its own, and while 50 analyses are asked for at once, again and again.
const { setTimeout: sleep } = require('node:timers/promises');
const kibitz = require('./throughput/kibitz');
const { latenciesDuring, withTables } = require('./throughput/load');

const ANALYSES = 50;
const WAVES = 4;
const LIVE_MATCHES = 20;

function run() {
  return withTables(kibitz, ANALYSES, async (server, tables) => {
    const finish = async ({ play, matchId }) => {
      const id = matchId();
      while (matchId() === id) await play();
      return id;
    };
    const waves = [];
    while (waves.length < WAVES) waves.push(await Promise.all(tables.map(finish)));
    await server.caughtUp();

    const live = tables.slice(0, LIVE_MATCHES);
    const alone = await latenciesDuring(live, () => sleep(5000));
    const withAnalyses = await latenciesDuring(live, async () => {
      // The answers are large, and parsing them here would delay the moves that are being timed.
      const read = async (id) => {
        const response = await fetch(`${server.url}/api/v1/matches/${id}/analysis`);
        if (!response.ok) throw new Error(await response.text());
        await response.arrayBuffer();
      };
      for (const ids of waves) await Promise.all(ids.map(read));
    });
    return { alone, withAnalyses };
  });
}

module.exports = { run };
