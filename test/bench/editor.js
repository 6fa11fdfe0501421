// Times the editor's answer to an edit, with its prediction, on every shipped level of Collapse Logic and the Sokoban
// template and on some of WordPlay's; then suggested fixes, and moves while searches run past their budget.
const { join } = require('node:path');
const { median } = require('#analytics/index');
const { TOO_LARGE } = require('../support/large-sokoban');
const kibitz = require('./throughput/kibitz');
const { latenciesDuring, withTables } = require('./throughput/load');

const GAMES = ['mineseeker', 'collapse', 'wordplay', join(__dirname, '../../examples/puzzle/game.ts')];
const MOST_LEVELS = 25;

async function msOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function measure(server, tables) {
  const headers = { authorization: `Bearer ${server.designerToken}`, 'content-type': 'application/json' };
  const examine = (game, draft, predict) =>
    server.api(`/editor/${game}/examine`, { method: 'POST', headers, body: JSON.stringify({ draft, predict }) });
  const figures = {};
  for (const game of ['collapse', 'sokoban', 'wordplay']) {
    const { items } = await server.api(`/levels/${game}`);
    const ids = items.filter((_, index) => index % Math.ceil(items.length / MOST_LEVELS) === 0).map(({ id }) => id);
    const times = { solved: [], predicted: [], fixes: [] };
    for (const id of ids) {
      const { draft } = await server.api(`/editor/${game}/levels/${id}?copy=true`);
      if (id === ids[0]) await Promise.all([1, 2].map(() => examine(game, draft, true)));
      times.solved.push(await msOf(() => examine(game, draft, false)));
      times.predicted.push(await msOf(() => examine(game, draft, true)));
      if (game !== 'wordplay') times.fixes.push(await msOf(() => server.api(`/editor/${game}/levels/${id}/fixes`)));
    }
    const summary = ([name, all]) => (all.length ? [[name, { medianMs: median(all), worstMs: Math.max(...all) }]] : []);
    figures[game] = Object.fromEntries(Object.entries(times).flatMap(summary));
  }
  const tooLarge = () => examine('sokoban', { id: 'large', rows: TOO_LARGE }, false);
  const idle = () => new Promise((resolve) => setTimeout(resolve, 5000));
  await latenciesDuring(tables, idle);
  return {
    ...figures,
    overBudgetMs: await msOf(tooLarge),
    movesAlone: await latenciesDuring(tables, idle),
    movesBesideSearches: await latenciesDuring(tables, () => Promise.all([1, 2, 3, 4].map(tooLarge))),
  };
}

const run = () => withTables({ ...kibitz, start: (data) => kibitz.start(data, kibitz.BIN, GAMES) }, 20, measure);

module.exports = { run };
