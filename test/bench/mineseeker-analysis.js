// The CPU cost of judging a move, of the best bot's thought, and of analysing a whole match.
const { seededRandom } = require('#game/random');
const { unwrap } = require('#game/refusal');
const { InMemoryGame } = require('#game/in-memory');
const { chooseMove, STYLES } = require('#engines/mineseeker/bot');
const { mineseeker } = require('#engines/mineseeker/game');
const { median, quantile } = require('#analytics/quantiles');

const MATCHES = 100;
const JUDGING_ROUNDS = 20;
/** Clicks all over the board make the most tangled frontiers. */
const SCATTERED = { ...STYLES.easy, lapse: 1 };

const actor = (id) => ({ id, kind: 'human', timeZone: 'UTC', skipsLocks: false });

function cpuMs(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function playMatch(seed, styles) {
  const random = seededRandom(seed);
  const table = new InMemoryGame(
    mineseeker,
    { rules: mineseeker.defaultRules, rulesVersion: 1, library: null },
    random,
  );
  const { id } = unwrap(table.start(actor('red'), {}));
  let { view } = unwrap(table.send(actor('blue'), id, { type: 'join' }));
  const moves = [];
  while (view.turn) {
    moves.push(chooseMove(view, styles[view.turn], random));
    ({ view } = unwrap(table.send(actor(view.turn), id, moves.at(-1))));
  }
  return { steps: table.steps(id), moves };
}

function judgeAgain({ steps, moves }) {
  let match = steps[1].state;
  for (const move of moves) {
    const events = unwrap(mineseeker.decide({ match }, move, { actor: actor(match.view.turn), now: 0 }));
    for (const event of events) match = mineseeker.evolve(match, event, 0);
  }
}

function analyseAll(matches) {
  let ungraded = 0;
  const times = matches.map(({ steps }) =>
    cpuMs(() => {
      ungraded += mineseeker.analyse(steps).steps.filter(({ playerId, grade }) => playerId && !grade).length;
    }),
  );
  return { median: median(times), p99: quantile(times, 0.99), ungraded };
}

async function run() {
  const play = (styles) => Array.from({ length: MATCHES }, (_, seed) => playMatch(seed, styles));
  const skilled = play({ red: STYLES.hard, blue: STYLES.medium });
  const moves = skilled.flatMap(({ steps }) => steps.slice(2));
  const positions = skilled.flatMap(({ steps }) => steps.slice(1, -1).map(({ state }) => state.view));
  const random = seededRandom(1);

  const judgingMs = cpuMs(() => {
    for (let round = 0; round < JUDGING_ROUNDS; round++) skilled.forEach(judgeAgain);
  });
  const botMs = cpuMs(() => positions.forEach((view) => chooseMove(view, STYLES.hard, random)));
  const usual = analyseAll(skilled);
  const scattered = analyseAll(play({ red: SCATTERED, blue: SCATTERED }));
  return {
    matches: MATCHES,
    moveCpuMicroseconds: (1000 * judgingMs) / JUDGING_ROUNDS / moves.length,
    moveEventBytes: JSON.stringify(moves.map(({ events }) => events)).length / moves.length,
    hardBotMoveCpuMs: botMs / positions.length,
    analysisMedianCpuMs: usual.median,
    analysisP99CpuMs: usual.p99,
    scatteredAnalysisMedianCpuMs: scattered.median,
    scatteredAnalysisP99CpuMs: scattered.p99,
    ungradedMoves: usual.ungraded + scattered.ungraded,
  };
}

module.exports = { run };
if (require.main === module) run().then(console.log);
