// How the predictor ranks other games' levels, against the first attempts of simulated players.
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { median, spearman } = require('kibitz/analytics');
const { InMemoryGame, playerAt } = require('#game/in-memory');
const { runParty } = require('#game/party');
const { seededRandom } = require('#game/random');
const { shippedLevels } = require('../../../dist/apps/server/src/catalog/shipped');
const { forecastOf, loadGame, readLevel } = require('./games');

const PLAYERS = 60;
const GENERATED = 24;
const TEMPLATE_LEVELS = join(__dirname, '../../../examples/puzzle/levels');

function lights(random, index) {
  const side = 3 + (index % 2);
  const pressed = random.shuffle([...Array(side * side).keys()]).slice(0, 1 + random.below(6));
  const near = (row, col) => (cell) => Math.abs(Math.floor(cell / side) - row) + Math.abs((cell % side) - col) <= 1;
  const cells = [...Array(side).keys()];
  return { rows: cells.map((row) => cells.map((col) => '.#'[pressed.filter(near(row, col)).length % 2]).join('')) };
}

function tiles(random, index) {
  let [order, gap, last] = [[...Array(9).keys()], 0, -1];
  for (let moves = 3 + index; moves > 0; moves--) {
    const beside = [gap - 3, gap + 3, gap % 3 > 0 ? gap - 1 : -1, gap % 3 < 2 ? gap + 1 : -1];
    const cell = random.pick(beside.filter((each) => each >= 0 && each < 9 && each !== last));
    [order, last, gap] = [order.with(gap, order[cell]).with(cell, 0), gap, cell];
  }
  return { tiles: order };
}

function tubes(random, index) {
  const water = random.shuffle([...'abcde'.slice(0, 2 + (index % 4)).repeat(4)]).join('');
  return { tubes: [...water.match(/..../g), ...Array(index % 4 < 2 ? 1 + random.below(2) : 1).fill('')] };
}

const generated = (make) => (game) => {
  const [random, levels] = [seededRandom(1), []];
  while (levels.length < GENERATED) {
    const level = readLevel(game, `l${levels.length}`, make(random, levels.length));
    if (level) levels.push(level);
  }
  return levels;
};

const template = (game) =>
  readdirSync(TEMPLATE_LEVELS).map((name) =>
    readLevel(game, name.slice(0, -5), JSON.parse(readFileSync(join(TEMPLATE_LEVELS, name), 'utf8'))),
  );

const GAMES = [
  ['collapse', shippedLevels],
  ['wordplay', shippedLevels, 20],
  ['./examples/puzzle/game.ts', template],
  ['./examples/lightsout/game.ts', generated(lights)],
  ['./test/bench/difficulty/tiles.ts', generated(tiles)],
  ['./test/bench/difficulty/water-sort.ts', generated(tubes)],
];

/** The share of first attempts that were not solved cleanly. */
async function difficultyOf(game, published, level) {
  let failed = 0;
  for (let seed = 0; seed < PLAYERS; seed++) {
    const table = new InMemoryGame(game, published, seededRandom(seed));
    const seats = (clock) => [table.seat({ ...playerAt(0), skipsLocks: true }, clock)];
    await runParty(game, { from: 0, to: 1e9, published, random: seededRandom(~seed), level, seats });
    const first = table.log.flatMap(({ events }) => events).find(({ step }) => step).step.matchId;
    const { solved, clean } = game.attempts.of(table.steps(first).at(-1).state);
    if (!solved || !clean) failed++;
  }
  return failed / PLAYERS;
}

async function againstSimulatedPlay() {
  const figures = {};
  for (const [name, levelsOf, every = 1] of GAMES) {
    const game = await loadGame(name);
    const levels = levelsOf(game);
    const published = { rules: game.defaultRules, rulesVersion: 1, library: game.levels.index(levels) };
    const rows = [];
    for (const level of levels.filter((_, index) => index % every === 0)) {
      rows.push({ ...forecastOf(game, level), difficulty: await difficultyOf(game, published, level.id) });
    }
    const times = rows.map(({ ms }) => ms);
    figures[game.id] = {
      levels: rows.length,
      predictor: spearman(rows.map(({ score, difficulty }) => [score, difficulty])).value,
      baseline: spearman(rows.map(({ baseline, difficulty }) => [baseline ?? Infinity, difficulty])).value,
      medianMs: median(times),
      slowestMs: Math.max(...times),
    };
  }
  return figures;
}

module.exports = { againstSimulatedPlay };
