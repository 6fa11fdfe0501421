// Moves a second at 200 concurrent matches, beside the peers in the same run, on Mine-Seeker and on a trivial grid game.
const { closedLoop, percentile, withTables } = require('./throughput/load');
const { installPeers } = require('./throughput/peers/install');

const MATCHES = 200;
/** On two cores, V8 is still compiling after 6 s. */
const WARM_UP_SECONDS = 10;
/** `kibitz` and the `SameGame` peers play Mine-Seeker, and the others the grid. */
const TARGETS = {
  kibitz: require('./throughput/kibitz'),
  colyseusSameGame: require('./throughput/peers/colyseus-mineseeker'),
  colyseusSameGameEvents: require('./throughput/peers/colyseus-events'),
  boardgameioSameGame: require('./throughput/peers/boardgameio-mineseeker'),
  kibitzGrid: require('./throughput/kibitz-grid'),
  colyseus: require('./throughput/peers/colyseus'),
  boardgameio: require('./throughput/peers/boardgameio'),
  floor: require('./throughput/peers/floor'),
};

/** To keep a whole run under four minutes, the others play in the first round only, unless they are asked for. */
const IN_EVERY_ROUND = ['kibitz', 'colyseusSameGame', 'colyseus'];

function movesOf(target, seconds) {
  return withTables(target, MATCHES, async (server, tables) => {
    await closedLoop(server, tables, (done) => done.seconds >= WARM_UP_SECONDS);
    return closedLoop(server, tables, (done) => done.seconds >= seconds);
  });
}

/** Rounds are interleaved, so that a busy spell on the machine hits every target alike. */
async function playRounds(namesByRound, seconds) {
  const results = {};
  for (const [round, names] of namesByRound.entries()) {
    for (const name of names) {
      const result = await movesOf(TARGETS[name], seconds);
      console.error(`${name}, round ${round + 1}: ${Math.round(result.movesPerSecond)} moves a second`);
      (results[name] ??= []).push(result);
    }
  }
  return results;
}

async function run({ rounds, seconds = 4, only: asked } = {}) {
  const only = asked ?? Object.keys(TARGETS);
  const unknown = only.find((name) => !Object.hasOwn(TARGETS, name));
  if (unknown) throw new Error(`There is no server called ${unknown}. Choose from ${Object.keys(TARGETS).join(', ')}.`);
  const peers = only.filter((name) => !name.startsWith('kibitz'));
  if (peers.length > 0) installPeers();
  const repeated = asked || rounds ? only : IN_EVERY_ROUND;
  const results = await playRounds([only, ...Array((rounds ?? 3) - 1).fill(repeated)], seconds);

  const each = (names, figureOf) => Object.fromEntries(names.map((name) => [name, figureOf(name)]));
  const medians = (figure) =>
    each(only, (name) => {
      const values = results[name].map((result) => result[figure]);
      return Math.round(percentile(values, 0.5));
    });
  const movesPerSecond = medians('movesPerSecond');
  const multiples = (own, others) =>
    only.includes(own) ? each(others, (name) => movesPerSecond[own] / movesPerSecond[name]) : {};
  const gridPeers = peers.filter((name) => !name.includes('SameGame'));
  return {
    movesPerSecond,
    kibitzAsMultipleOf: multiples('kibitz', peers),
    kibitzGridAsMultipleOf: multiples('kibitzGrid', gridPeers),
    cpuMicrosPerMove: medians('cpuMicrosPerMove'),
    projectionCatchUpMs: medians('catchUpMs').kibitz,
  };
}

module.exports = { run, movesOf };
