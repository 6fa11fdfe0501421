// Makes tuned.jsonl.gz: enough simulated play for advice, on both sides of publications in every game.
// node test/golden/answers/make-tuned.js CHECKOUT
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const { api, kibitz, serve, designerToken } = require('./released')(process.argv[2]);

async function main() {
  const data = fs.mkdtempSync(join(tmpdir(), 'kibitz-golden-'));
  let now = Date.UTC(2026, 8, 1);
  const server = await serve(data, () => now);
  const designer = new api.KibitzClient({ url: server.url, token: designerToken });
  let seed = 0;

  async function play(week) {
    now += 8 * 86_400_000;
    for (const run of week) {
      const { id } = await designer.call(api.startSimulation, { body: { days: 7, seed: ++seed, ...run } });
      while ((await designer.call(api.getSimulation, { params: { id } })).status === 'running') await sleep(100);
    }
  }
  async function publish(game, changes) {
    const { version } = await designer.call(api.getRules, { params: { game } });
    await designer.call(api.publishRules, { params: { game }, body: { baseVersion: version, changes, note: 'Tuned' } });
  }
  const level = (id) => designer.call(api.getLevel, { params: { game: 'collapse', id } });
  const upload = (file) => designer.call(api.publishLevels, { params: { game: 'collapse' }, body: JSON.stringify(file) });
  const atLevel = (id, players) => ({ game: 'collapse', level: id, players });
  const everywhere = [
    { game: 'collapse', players: 3 },
    { game: 'wordplay', players: 3 },
    { game: 'mineseeker', players: 2, days: 2 },
  ];

  await play([...everywhere, ...['w1_03', 'w1_05', 'w1_08'].map((id) => atLevel(id, 32))]);
  await publish('collapse', { par: { w1_05: (await level('w1_05')).par + 1 }, unlockStars: { 2: 12 } });
  await publish('wordplay', { speedLevels: 4, giftCoins: 80 });
  await publish('mineseeker', { endgameThreshold: 3, safeCellMinimum: 12 });
  await upload({ ...(await level('w1_03')), par: (await level('w1_03')).par + 2 });
  await upload({ ...(await level('w1_01')), id: 'w1_02', level: 2 });
  await play([...everywhere, atLevel('w1_05', 32)]);

  await server.stop();
  kibitz('export', '--data', data, join(__dirname, 'tuned.jsonl.gz'));
  fs.rmSync(data, { recursive: true });
}

void main();
