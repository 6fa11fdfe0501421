// Moves a second at 200 concurrent matches, beside the peers in the same run.
const { closedLoop, percentile, withTables } = require('./throughput/load');
const { installPeers } = require('./throughput/peers/install');

const MATCHES = 200;
/** On two cores, V8 is still compiling after 6 s. */
const WARM_UP_SECONDS = 10;
const TARGETS = {
  kibitz: require('./throughput/kibitz'),
  colyseus: require('./throughput/peers/colyseus'),
  boardgameio: require('./throughput/peers/boardgameio'),
  floor: require('./throughput/peers/floor'),
};

function movesOf(target, seconds) {
  return withTables(target, MATCHES, async (server, tables) => {
    await closedLoop(server, tables, (done) => done.seconds >= WARM_UP_SECONDS);
    return closedLoop(server, tables, (done) => done.seconds >= seconds);
  });
}

async function run({ rounds = 3, seconds = 8, only = Object.keys(TARGETS) } = {}) {
  if (only.some((name) => name !== 'kibitz')) installPeers();
  const results = Object.fromEntries(only.map((name) => [name, []]));
  // Rounds are interleaved, so that a busy spell on the machine hits every target alike.
  for (let round = 1; round <= rounds; round++) {
    for (const name of only) {
      const result = await movesOf(TARGETS[name], seconds);
      console.error(`${name}, round ${round}: ${Math.round(result.movesPerSecond)} moves a second`);
      results[name].push(result);
    }
  }
  const medians = (figure) =>
    Object.fromEntries(
      only.map((name) => [
        name,
        Math.round(
          percentile(
            results[name].map((result) => result[figure]),
            0.5,
          ),
        ),
      ]),
    );
  const movesPerSecond = medians('movesPerSecond');
  const ratios = only
    .filter((name) => name !== 'kibitz')
    .map((name) => [name, movesPerSecond.kibitz / movesPerSecond[name]]);
  return {
    movesPerSecond,
    kibitzAsMultipleOf: Object.fromEntries(ratios),
    cpuMicrosPerMove: medians('cpuMicrosPerMove'),
    projectionCatchUpMs: medians('catchUpMs').kibitz,
  };
}

module.exports = { run, movesOf };
