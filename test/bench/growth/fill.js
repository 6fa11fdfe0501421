// A data folder with the play of many simulated players, and of a few more who are marked as people.
const { execFileSync } = require('node:child_process');
const { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { DAY } = require('#game/time');
const { GAMES } = require('#engines/registry');
const { schemaOf } = require('../../../dist/apps/server/src/projections/storage/prepare');
const { openStore } = require('../../../dist/apps/server/src/store/open-store');
const { PROJECTIONS } = require('../../../dist/apps/server/src/upkeep/open-projector');
const { PLAY_ENDS, playedLog, storeAll, storeCopies } = require('../../support/played-log');
const { BIN } = require('../throughput/kibitz');

/** So many really play, and the rest are copies of them. */
const PLAYERS = 100;
const only = (id) => GAMES.filter((game) => game.id === id);

/** Everyone plays WordPlay, a fifth play Mine-Seeker too, and a tenth Collapse. */
async function playedByAll() {
  const duels = await playedLog(PLAYERS / 10, { games: only('mineseeker') });
  return [
    ...(await playedLog(PLAYERS, { games: only('wordplay'), lasts: 1.8 * DAY })),
    ...(await playedLog(PLAYERS / 10, { games: only('collapse') })),
    ...JSON.parse(JSON.stringify(duels).replace(/sim_(\d+)-1/g, 'sim_1$1-0')),
  ].sort((one, other) => one.at - other.at);
}

/** Older than all the rest, which is the worst case for a list that starts with the newest. */
async function markedAsHuman() {
  const text = JSON.stringify(await playedLog(2, { to: PLAY_ENDS - 30 * DAY }));
  return JSON.parse(text.replaceAll('sim_', 'p_').replaceAll('"simulated"', '"human"'));
}

async function storeLog(data, players) {
  rmSync(data, { recursive: true, force: true });
  mkdirSync(data, { recursive: true });
  const log = await playedByAll();
  const store = await openStore({ data });
  await storeAll(store, await markedAsHuman());
  await storeCopies(store, log, (log.length * players) / PLAYERS, () => 1);
  await store.close();
}

/** Keeps the log that an earlier run has left, and its read models if this code would write the same. */
async function fill(data, players) {
  const mark = join(data, 'filled');
  if (!existsSync(mark)) {
    await storeLog(data, players);
    writeFileSync(mark, '');
  }
  const { fingerprint } = schemaOf(PROJECTIONS, GAMES);
  if (readFileSync(mark, 'utf8') === fingerprint) return;
  // The people in this log have no accounts, and a server starts without them only after `pair`.
  for (const command of ['pair', 'rebuild'])
    execFileSync(process.execPath, [BIN, command, '--data', data], { stdio: ['ignore', 'ignore', 'inherit'] });
  writeFileSync(mark, fingerprint);
}

module.exports = { fill };
