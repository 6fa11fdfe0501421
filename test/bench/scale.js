// One server is played up to 100,000 events and on to 1,000,000, to see what grows with the log.
const kibitz = require('./throughput/kibitz');
const { closedLoop, percentile, withTables } = require('./throughput/load');

const MATCHES = 200;
const REPLAYS = 100;
const SIZES = { small: 100_000, large: 1_000_000 };

/** The oldest matches, which no cache holds. */
async function replayMs(server, matchIds) {
  const times = [];
  for (const id of matchIds) {
    const startedAt = performance.now();
    await server.api(`/matches/${id}/replay`);
    times.push(performance.now() - startedAt);
  }
  return { replayP50Ms: percentile(times, 0.5), replayP99Ms: percentile(times, 0.99) };
}

function run() {
  return withTables(kibitz, MATCHES, async (server, tables) => {
    const firstMatches = tables.map(({ matchId }) => matchId());
    const events = () => server.metric('kibitz_projection_events_total');
    const figures = {};
    for (const [name, size] of Object.entries(SIZES)) {
      const missing = size - (await events());
      // Nearly every move is one event.
      const { movesPerSecond, cpuMicrosPerMove } = await closedLoop(server, tables, ({ moves }) => moves >= missing);
      figures[name] = {
        events: await events(),
        movesPerSecond,
        cpuMicrosPerMove,
        peakMegabytes: await server.peakMegabytes(),
        ...(await replayMs(server, firstMatches.splice(0, REPLAYS))),
      };
    }
    return figures;
  });
}

module.exports = { run };
