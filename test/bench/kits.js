// The kits on one real server: moves a second beside Mine-Seeker's, the bytes that a move stores, and the solver.
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const Sqlite = require('better-sqlite3');
const { KibitzClient, checkLevels, listLevels } = require('kibitz/client');
const { openKitTable } = require('./kits/tables');
const kibitz = require('./throughput/kibitz');
const { closedLoop, latenciesDuring, percentile, withTables } = require('./throughput/load');

const MATCHES = 200;
const LIVE_MATCHES = 20;
const WARM_UP_SECONDS = 6;
const PAINTED_CELLS = 50;
const PLAYED = ['mineseeker', 'fourinarow', 'sokoban'];
const template = (name) => join(__dirname, '../../examples', name, 'game.ts');
const GAMES = ['mineseeker', template('duel'), template('puzzle'), join(__dirname, 'kits/paint.ts')];
/** Beyond the solver's budget, so that it searches for seconds and then says how far it got. */
const HARD_LEVEL = {
  id: 'hard',
  rows: [
    '############',
    '#    #   ..#',
    '# $$ #   ..#',
    '# $    # ..#',
    '#  $ ###   #',
    '# $$   #   #',
    '#   @      #',
    '############',
  ],
};

async function throughput(server, tables, { rounds = 3, seconds = 4 }) {
  const play = (game, limit) =>
    closedLoop(
      server,
      tables.filter((table) => table.game === game),
      (done) => done.seconds >= limit,
    );
  for (const game of PLAYED) await play(game, WARM_UP_SECONDS);
  const results = Object.fromEntries(PLAYED.map((game) => [game, []]));
  // Rounds are interleaved, so that a busy spell on the machine hits every game alike.
  for (let round = 0; round < rounds; round++) for (const game of PLAYED) results[game].push(await play(game, seconds));
  const medians = (figureOf, games = PLAYED) =>
    Object.fromEntries(games.map((game) => [game, percentile(results[game].map(figureOf), 0.5)]));
  return {
    movesPerSecond: medians(({ movesPerSecond }) => movesPerSecond),
    asMultipleOfMineSeeker: medians(
      ({ movesPerSecond }, round) => movesPerSecond / results.mineseeker[round].movesPerSecond,
      PLAYED.slice(1),
    ),
    cpuMicrosPerMove: medians(({ cpuMicrosPerMove }) => cpuMicrosPerMove),
  };
}

/** Of the log's row for a move, with its ids and its fingerprint. */
async function storedBytes(designer, data) {
  const log = new Sqlite(join(data, 'log.db'), { readonly: true });
  const lastRow = log
    .prepare("SELECT length(body) FROM appends WHERE stream LIKE 'paint-%' ORDER BY position DESC")
    .pluck();
  const figures = {};
  for (const { id } of (await designer.call(listLevels, { params: { game: 'paint' } })).items) {
    const match = await designer.start('paint', { level: id });
    let bytes = 0;
    for (let cell = 0; cell < PAINTED_CELLS; cell++) {
      await designer.send(match, { type: 'paint', cell });
      bytes += lastRow.get();
    }
    figures[`inStateOf${JSON.stringify(match.view.state).length}Bytes`] = bytes / PAINTED_CELLS;
  }
  log.close();
  return figures;
}

async function solve(designer) {
  const startedAt = performance.now();
  const { report } = await designer.call(checkLevels, {
    params: { game: 'sokoban' },
    body: JSON.stringify(HARD_LEVEL),
  });
  const seconds = (performance.now() - startedAt) / 1000;
  const states = Number(/gave up after ([\d,]+) states/.exec(report.join())?.[1].replaceAll(',', ''));
  if (!states) throw new Error(`The solver did not say how far it searched: ${report.join(' ')}`);
  return { states, seconds, statesPerSecond: states / seconds };
}

function run(options = {}) {
  let [opened, data] = [0, ''];
  const target = {
    start: (folder) => kibitz.start((data = folder), kibitz.BIN, GAMES),
    async openTable(server, onMove) {
      const game = PLAYED[opened++ % PLAYED.length];
      const table = await (game === 'mineseeker'
        ? kibitz.openTable(server, onMove)
        : openKitTable(game, server, onMove));
      return { ...table, game };
    },
  };
  return withTables(target, MATCHES * PLAYED.length, async (server, tables) => {
    const designer = new KibitzClient({ url: server.url, token: server.designerToken });
    const moves = await throughput(server, tables, options);
    const storedBytesPerMove = await storedBytes(designer, data);
    const solver = await solve(designer);
    const live = tables.filter(({ game }) => game === 'fourinarow').slice(0, LIVE_MATCHES);
    const alone = await latenciesDuring(live, () => sleep(5000));
    const whileSolving = await latenciesDuring(live, () => solve(designer));
    return { ...moves, storedBytesPerMove, solver, latency: { alone, whileSolving } };
  });
}

module.exports = { run };
