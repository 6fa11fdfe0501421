const { join } = require('node:path');
const { loadGames } = require('../../../dist/apps/server/src/loader/load-games');

/** `name` is a bundled game's id, or a path from the project's root. */
async function loadGame(name) {
  const file = join(__dirname, '../../../kibitz.config.json');
  const [{ game }] = await loadGames({ file, entries: [{ file, name }] });
  return game;
}

/** The level as it would be published; null if the game refuses it. */
function readLevel(game, id, fields) {
  const read = game.levels.read([{ name: `${id}.json`, text: JSON.stringify(fields) }], []);
  return read.ok ? read.value.levels[0] : null;
}

/** With the milliseconds that it took. */
function forecastOf(game, level) {
  const startedAt = performance.now();
  return { ...game.levels.predict(level, () => {}), ms: performance.now() - startedAt };
}

module.exports = { forecastOf, loadGame, readLevel };
