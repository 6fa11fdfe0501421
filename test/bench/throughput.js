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

/** Keeps the targets running while `use` lasts, and hands it for each a function that plays for so many seconds. */
function withWarm([target, ...others], use, warm = []) {
  if (!target) return use(warm);
  return withTables(target, MATCHES, async (server, tables) => {
    const play = (seconds) => closedLoop(server, tables, (done) => done.seconds >= seconds);
    await play(WARM_UP_SECONDS);
    return withWarm(others, use, [...warm, play]);
  });
}

const movesOf = (target, seconds) => withWarm([target], ([play]) => play(seconds));

/** Rounds are interleaved, so that a busy spell on the machine hits every target alike. */
function playRounds(names, rounds, seconds) {
  const targets = names.map((name) => TARGETS[name]);
  return withWarm(targets, async (warm) => {
    const results = Object.fromEntries(names.map((name) => [name, []]));
    for (let round = 1; round <= rounds; round++) {
      for (const [index, name] of names.entries()) {
        const result = await warm[index](seconds);
        console.error(`${name}, round ${round}: ${Math.round(result.movesPerSecond)} moves a second`);
        results[name].push(result);
      }
    }
    return results;
  });
}

async function run({ rounds = 3, seconds = 5, only = Object.keys(TARGETS) } = {}) {
  const unknown = only.find((name) => !Object.hasOwn(TARGETS, name));
  if (unknown) throw new Error(`There is no server called ${unknown}. Choose from ${Object.keys(TARGETS).join(', ')}.`);
  const peers = only.filter((name) => !name.startsWith('kibitz'));
  if (peers.length > 0) installPeers();
  const results = await playRounds(only, rounds, seconds);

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
