// Plain JavaScript, so that benchmarks on the built server share it with the tests.
const { createHash } = require('node:crypto');
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { runParty } = require('#game/party');
const { seededRandom } = require('#game/random');
const { InMemoryGame } = require('#game/in-memory');
const { DAY } = require('#game/time');
const { GAMES } = require('#engines/registry');

const PLAY_LASTS = 4 * DAY;
const PLAY_ENDS = Date.UTC(2026, 0, 9);

const readerOf = (game) => (path) =>
  readFileSync(join(__dirname, '../../libs/engines', game.id, 'content', path), 'utf8');

const simulated = (name) => ({ id: `sim_${name}`, kind: 'simulated', timeZone: 'UTC', skipsLocks: false });

/** A game in memory, as a new store has it. */
function shippedTable(game, now) {
  const library = game.levels?.index(game.levels.shipped(readerOf(game))) ?? null;
  return new InMemoryGame(game, { rules: game.defaultRules, rulesVersion: 1, library }, seededRandom(1), now);
}

/** Simulated play by the real rules, in the order of time, so that streams are interleaved. */
async function playedLog(parties, { games = GAMES, to = PLAY_ENDS, lasts = PLAY_LASTS } = {}) {
  const logs = [];
  for (const game of games) {
    const table = shippedTable(game);
    for (let party = 0; party < parties; party++) {
      const seats = (clock) =>
        Array.from({ length: game.simulation.partySize }, (_, seat) =>
          table.seat(simulated(`${party}-${seat}`), clock),
        );
      const { published } = table;
      await runParty(game, { random: seededRandom(party), published, level: null, from: to - lasts, to, seats });
    }
    logs.push(table.log);
  }
  return logs.flat().sort((a, b) => a.at - b.at);
}

/** A stream's appends go one after another, and each round takes the next of every stream. */
async function storeAll(store, appends) {
  const rounds = [];
  const taken = new Map();
  for (const append of appends) {
    const round = taken.get(append.stream) ?? 0;
    taken.set(append.stream, round + 1);
    (rounds[round] ??= []).push(append);
  }
  for (const round of rounds) await Promise.all(round.map((append) => store.append(append)));
}

/**
 * Stores copies of a log, each with players and matches of its own, until the appends weigh `total`.
 * Copying is far quicker than playing, and gives ids as scattered as real ones.
 */
async function storeCopies(store, log, total, weigh) {
  const texts = log.map((append) => JSON.stringify(append));
  let weight = 0;
  for (let copy = 0; weight < total; copy++) {
    const names = new Map();
    const rename = (name) => {
      const hash = names.get(name) ?? createHash('sha1').update(`${copy} ${name}`).digest('base64url');
      names.set(name, hash);
      return name.startsWith('sim_') ? `sim_${hash.slice(0, 12)}` : hash.slice(0, 22);
    };
    let stored = [];
    for (const text of texts) {
      if (weight >= total) break;
      const append = JSON.parse(text.replace(/sim_\d+-\d|\d{22}/g, rename));
      weight += weigh(append);
      if (stored.push(store.append(append)) < 5000) continue;
      await Promise.all(stored);
      stored = [];
    }
    await Promise.all(stored);
  }
}

module.exports = { PLAY_ENDS, playedLog, shippedTable, simulated, storeAll, storeCopies };
