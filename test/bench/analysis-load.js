// Live moves' latency on its own, and while 50 analyses are asked for at once, again and again.
const { once } = require('node:events');
const { get } = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
const kibitz = require('./throughput/kibitz');
const { latenciesDuring, withTables } = require('./throughput/load');

const ANALYSES = 50;
const WAVES = 4;
const LIVE_MATCHES = 20;

/** Asks as a browser does. Unpacking and parsing are the asker's work, and here would delay the moves being timed. */
async function download(url) {
  const [response] = await once(get(url, { headers: { 'accept-encoding': 'gzip' } }), 'response');
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}.`);
  await once(response.resume(), 'end');
}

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
      for (const ids of waves)
        await Promise.all(ids.map((id) => download(`${server.url}/api/v1/matches/${id}/analysis`)));
    });
    return { alone, withAnalyses };
  });
}

module.exports = { run };
