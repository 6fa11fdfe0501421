// Times retention, activity, leaving and the matches behind them, over a month of made-up attempts. Reported play
// fills the same tables as play on the server does, in far less time. `--keep DIR` keeps the data for the next run.
const { existsSync, mkdirSync, mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { gzipSync } = require('node:zlib');
const { seededRandom } = require('#game/random');
const { DAY, MINUTE } = require('#game/time');
const kibitz = require('./throughput/kibitz');
const { timeOf } = require('./throughput/time-of');

const GAMES = [{ id: 'tiles', title: 'Tiles', reported: true }];
const SIZES = [10_000, 100_000];
const DAYS = 31;
const START = Date.UTC(2026, 0, 1);

/** About 40% come back on day 1 and 18% on day 7. Each plays up to four attempts a day, and goes on when they win. */
function monthOf(players) {
  const random = seededRandom(1);
  const lines = ['player,level,won,time,moves'];
  for (let player = 0; player < players; player++) {
    const [began, keenness] = [random.below(DAYS), 0.8 * random.next()];
    for (let day = began, level = 1; day < DAYS; day++) {
      if (day > began && !random.chance(keenness * (day - began) ** -0.4)) continue;
      const time = START + day * DAY + random.below(1400) * MINUTE;
      for (let attempt = 0, attempts = 1 + random.below(4); attempt < attempts; attempt++) {
        const won = random.chance(0.75);
        lines.push([`user-${player}`, level, won, time + attempt * MINUTE, 10 + random.below(40)].join());
        if (won) level += 1;
      }
    }
  }
  return lines.join('\n');
}

async function measure(data, players) {
  const filled = existsSync(data);
  mkdirSync(data, { recursive: true });
  const server = await kibitz.start(data, kibitz.BIN, GAMES);
  try {
    if (!filled) await server.api('/results/tiles/ingests', { method: 'POST', body: gzipSync(monthOf(players)) });
    const chart = (name) => `/analytics/tiles/${name}`;
    while ((await server.api(chart('activity'))).behind);
    const { days } = await server.api(chart('retention'));
    const { items: dates } = await server.api(chart('activity'));
    const { items: levels } = await server.api(chart('leaving'));
    const behind = ({ slice }) => `/matches?game=tiles&sample=1&limit=6&slice=${encodeURIComponent(slice)}`;
    const paths = {
      retention: chart('retention'),
      retentionInAPeriod: chart('retention?from=2026-01-08&cohort=week'),
      activity: chart('activity'),
      leaving: chart('leaving'),
      attention: chart('attention'),
      behindDay1: behind(days[1]),
      behindActive: behind(dates.at(-1)),
      behindLeaving: behind(levels[0]),
    };
    const ms = {};
    for (const [name, path] of Object.entries(paths)) ms[name] = await timeOf(server, path);
    return { players: days[0].players, playerDays: dates.reduce((sum, { active }) => sum + active, 0), ms };
  } finally {
    await server.stop();
  }
}

async function run({ keep } = {}) {
  const folder = keep ?? mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
  const figures = {};
  try {
    for (const players of SIZES) figures[players] = await measure(join(folder, String(players)), players);
  } finally {
    if (!keep) rmSync(folder, { recursive: true, force: true });
  }
  return figures;
}

module.exports = { run };
