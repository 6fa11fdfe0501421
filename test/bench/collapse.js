// The solver on the shipped levels and on random boards, and the analysis of simulated attempts. All in CPU time.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { collapse } = require('#engines/collapse/game');
const { solve } = require('#engines/collapse/solver');
const { runParty } = require('#game/party');
const { seededRandom } = require('#game/random');
const { InMemoryGame } = require('#game/in-memory');
const { DAY } = require('#game/time');

const RANDOM_BOARDS = 40;
const PLAYERS_PER_LEVEL = 5;

function timed(work) {
  const start = process.cpuUsage();
  const value = work();
  const { user, system } = process.cpuUsage(start);
  return { value, ms: (user + system) / 1000 };
}

const quantile = (runs, share) => runs.map(({ ms }) => ms).sort((a, b) => a - b)[Math.ceil(share * runs.length) - 1];

/** Eight blocks whose colours can pair off, and four walls, on a 6 × 6 grid. */
function randomBoard(random) {
  const cells = random.shuffle(Array.from({ length: 36 }, (_, cell) => ({ x: cell % 6, y: Math.floor(cell / 6) })));
  const colors = ['red', 'red', 'blue', 'yellow', 'purple', 'orange', 'green', 'green'];
  const blocks = colors.map((color, id) => ({ id, color, ...cells[id] }));
  return { width: 6, height: 6, merging: true, blocks, walls: cells.slice(-4) };
}

async function simulatedAttempts(published) {
  const attempts = [];
  for (const [index, { id: level }] of published.library.levels.entries()) {
    for (let player = 0; player < PLAYERS_PER_LEVEL; player++) {
      const random = seededRandom(index * PLAYERS_PER_LEVEL + player);
      const table = new InMemoryGame(collapse, published, random);
      const actor = { id: 'player0000000001', kind: 'simulated', timeZone: 'UTC', skipsLocks: true };
      const seats = (clock) => [table.seat(actor, clock)];
      await runParty(collapse, { random, published, level, from: 0, to: DAY, seats });
      attempts.push(table.steps(table.log[0].events[0].step.matchId));
    }
  }
  return attempts;
}

async function run() {
  const readContent = (path) => readFileSync(join(__dirname, '../../libs/engines/collapse/content', path), 'utf8');
  const library = collapse.levels.index(collapse.levels.shipped(readContent));
  const shipped = library.levels.map(({ board }) => timed(() => solve(board)));

  const random = seededRandom(1);
  const boards = Array.from({ length: RANDOM_BOARDS }, () => randomBoard(random));
  const solved = boards.map((board) => timed(() => solve(board)));

  const attempts = await simulatedAttempts({ library, rules: collapse.defaultRules, rulesVersion: 1 });
  const analysed = attempts.map((steps) => timed(() => collapse.analyse(steps)));
  const steps = analysed.flatMap(({ value }) => value.steps);

  return {
    shippedSolveMedianCpuMs: quantile(shipped, 0.5),
    shippedSolveMaxCpuMs: quantile(shipped, 1),
    shippedSolveMaxPositions: Math.max(...shipped.map(({ value }) => value.work)),
    randomEightBlockMedianCpuMs: quantile(solved, 0.5),
    randomEightBlockMaxCpuMs: quantile(solved, 1),
    randomEightBlockProvenShare: solved.filter(({ value }) => value.verdict !== 'unknown').length / RANDOM_BOARDS,
    attemptsAnalysed: attempts.length,
    analysisMedianCpuMs: quantile(analysed, 0.5),
    analysisP95CpuMs: quantile(analysed, 0.95),
    analysisMaxCpuMs: quantile(analysed, 1),
    analysisUnknownStepShare: steps.filter(({ solvable }) => solvable === null).length / steps.length,
  };
}

module.exports = { run };
if (require.main === module) run().then(console.log);
