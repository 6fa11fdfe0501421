// A command's time on a career of 5,000 solved levels, against a new career and one of 50: cached, and loaded cold.
// Also how long the thread that plays is held up while a 20 MB save is imported.
require('reflect-metadata');
const { randomUUID } = require('node:crypto');
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { median } = require('#analytics/index');
const { careerStream } = require('#game/match-id');
const { seededRandom } = require('#game/random');
const { unwrap } = require('#game/refusal');
const { InMemoryGame } = require('#game/in-memory');
const { wordplay } = require('#engines/wordplay/game');

const built = (path) => require(`../../dist/apps/server/src/${path}`);
const { Catalog } = built('catalog/catalog');
const { LevelPublisher } = built('catalog/level-publisher');
const { Play } = built('play/play');
const { Streams } = built('play/streams');
const { Players } = built('players/players');
const { Projections } = built('projections/projections');
const { startServer } = built('app/server');
const { readSettings } = built('settings/read-settings');
const { EventStore } = built('store/event-store');

const TOKEN = 'benchmark-designer';
const LONG = 5000;
const SHORT = 50;
/** Enough to pass several snapshots, so that cold loads meet every distance from one. */
const LEVELS_TIMED = 60;

const actorNamed = (id) => ({ id, kind: 'simulated', timeZone: 'Europe/Paris', skipsLocks: false });
const round = (value) => Number(value.toFixed(2));

/** Every level gets the same board, so that only the career differs. */
async function publishLevels(app) {
  const model = app.get(Catalog).current(wordplay).library.levels.get(5);
  const levels = Array.from({ length: LONG + 3 * LEVELS_TIMED }, (_, index) => {
    return { ...model, id: String(index + 1), number: index + 1, pack: `Pack ${index >> 4}` };
  });
  await app.get(LevelPublisher).edit(wordplay, 'playtest', () => levels);
  return model.words;
}

/** Plays the levels in memory, by the server's own judge, and stores what that wrote. */
async function storeCareer(app, actor, words, levels) {
  const table = new InMemoryGame(
    wordplay,
    app.get(Catalog).current(wordplay),
    seededRandom(1),
    Date.now() - levels * 60_000,
  );
  for (let level = 0; level < levels; level++, table.now += 60_000) {
    const { id } = unwrap(table.start(actor, {}));
    for (const word of words) unwrap(table.send(actor, id, { type: 'word', word }));
  }
  const withOwnIds = (append) => ({
    ...append,
    events: append.events.map((event) => ({ ...event, id: randomUUID() })),
  });
  for (let from = 0; from < table.log.length; from += 500) {
    await Promise.all(
      table.log.slice(from, from + 500).map((append) => app.get(EventStore).append(withOwnIds(append))),
    );
  }
}

/** Solves the next level through the real command loop, and gives each command's time. */
async function timeLevel(app, actor, words, cold) {
  const [play, times] = [app.get(Play), []];
  const timed = async (send) => {
    if (cold) app.get(Streams).cache.delete(careerStream(wordplay.id, actor.id));
    const began = performance.now();
    const ruling = unwrap(await send({ actor, commandId: randomUUID() }));
    times.push(performance.now() - began);
    return ruling;
  };
  const { match } = await timed((sender) => play.start(wordplay, {}, sender));
  for (const word of words) await timed((sender) => play.send(match.id, { type: 'word', word }, sender));
  return times;
}

async function timeCareers(app) {
  const words = await publishLevels(app);
  const [short, long] = [actorNamed('short'), actorNamed('long')];
  await storeCareer(app, short, words, SHORT);
  await storeCareer(app, long, words, LONG);
  // The first load folds the whole stream and leaves a snapshot, as play would have along the way.
  for (const actor of [short, long]) await timeLevel(app, actor, words, false);
  await app.get(Projections).caughtUp();

  const figures = {};
  for (const load of ['cached', 'cold']) {
    const times = { fresh: [], short: [], long: [] };
    for (let level = 0; level < LEVELS_TIMED; level++) {
      const actors = { fresh: actorNamed(`${load}${level}`), short, long };
      for (const name in actors) times[name].push(...(await timeLevel(app, actors[name], words, load === 'cold')));
    }
    const [newMs, shortMs, longMs] = Object.values(times).map(median);
    figures[`${load}NewMs`] = round(newMs);
    figures[`${load}At5000Ms`] = round(longMs);
    figures[`${load}At5000OverNew`] = round(longMs / newMs);
    figures[`${load}At5000OverAt50`] = round(longMs / shortMs);
  }
  return figures;
}

async function timeSave({ app, url }) {
  const { player } = await app.get(Players).create({});
  const found = Array(20).fill('LETTERS');
  const text = JSON.stringify({
    v: 4,
    lh: Object.fromEntries(Array.from({ length: 95_000 }, (_, n) => [n + 1, found])),
  });
  const request = { method: 'POST', headers: { authorization: `Bearer ${TOKEN}` }, body: new Blob([text]) };
  await fetch(`${url}/healthz`);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const began = performance.now();
  const response = await fetch(`${url}/api/v1/players/${player.id}/saves/wordplay`, request);
  if (!response.ok) throw new Error(await response.text());
  delay.disable();
  return { saveImportMs: round(performance.now() - began), saveLongestPauseMs: round(delay.max / 1e6) };
}

async function run() {
  const data = mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
  const flags = { data, port: '0', rateLimits: 'off', designerToken: TOKEN, logLevel: 'error' };
  const server = await startServer(readSettings(flags, {}));
  try {
    return { ...(await timeCareers(server.app)), ...(await timeSave(server)) };
  } finally {
    await server.stop();
    rmSync(data, { recursive: true, force: true });
  }
}

module.exports = { run };
if (require.main === module) run().then(console.log);
