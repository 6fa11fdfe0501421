// Records a golden data folder and export for a new format version: node test/golden/make.js NAME
// Run it on a built checkout. Never run it for a name that exists: old recordings are the promise being tested.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { gzipSync } = require('node:zlib');
const api = require('kibitz/client');
const { start } = require('../bench/throughput/kibitz');

const ACCOUNT = { name: 'Straße 🏅', password: 'golden password' };
/** Besides replays, what these answer the designer is recorded. */
const READS = [
  '/rules/collapse',
  '/level-changes/collapse',
  '/level-changes/wordplay',
  '/levels/collapse',
  '/leaderboards/mineseeker',
];

/** Resigned once each side has had a turn, so that it is rated. */
async function shortDuel(red, blue) {
  const duel = await red.start('mineseeker');
  let { view } = await blue.send(duel, { type: 'join' });
  for (const moved = new Set(); moved.size < 2;) {
    const cell = view.board.join('').indexOf('.');
    moved.add(view.turn);
    ({ view } = await { red, blue }[view.turn].send(duel, { type: 'reveal', row: cell >> 4, col: cell % 16 }));
  }
  await blue.send(duel, { type: 'resign' });
  return duel;
}

async function changeLevels(designer) {
  const params = { game: 'collapse' };
  const tuning = { baseVersion: 1, changes: { par: { w1_03: 4 } }, commandId: 'golden', from: '2026-01-01' };
  await designer.call(api.publishRules, { params, body: tuning });
  const level = await designer.call(api.getLevel, { params: { ...params, id: 'w1_03' } });
  await designer.call(api.publishLevels, {
    params,
    query: { prefer: 'file' },
    body: JSON.stringify({ ...level, par: 5 }),
  });
  await designer.call(api.rollBackLevels, { params: { ...params, number: '1' } });
  await designer.call(api.withdrawLevel, { params: { ...params, id: 'w1_09' } });
  await designer.call(api.withdrawLevel, { params: { game: 'wordplay', id: '600' } });
}

async function playAsPeople(server, designer) {
  const [red, blue] = [new api.KibitzClient(server), new api.KibitzClient(server)];
  await red.createPlayer({ timeZone: 'Asia/Tokyo' });
  await red.call(api.signUp, { body: ACCOUNT });
  const { player } = await blue.createPlayer();
  await blue.start('wordplay', { mode: 'regular' });
  const yesterday = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
  const save = JSON.stringify({ v: 4, hl: 9, lc: 8, co: 700, tce: 900, fh: 1, ls: 2, lpd: yesterday });
  await designer.call(api.importSave, { params: { id: player.id }, body: save });

  const leaver = new api.KibitzClient(server);
  await leaver.createPlayer({ name: 'Leaver' });
  await shortDuel(red, leaver);
  await leaver.call(api.deleteAccount);

  const duel = await shortDuel(red, blue);
  for (const [seat, type] of [
    [red, 'rematch'],
    [red, 'withdrawRematch'],
    [blue, 'rematch'],
    [red, 'declineRematch'],
  ])
    await seat.send(duel, { type });
  await designer.call(api.publishRules, {
    params: { game: 'mineseeker' },
    body: { baseVersion: 1, changes: { edgeMinePoints: 2.5 } },
  });
  for (const seat of [red, blue]) await seat.send(duel, { type: 'rematch' });
  while (!(await red.match(duel.id)).view.rematch.matchId) await sleep(50);

  await red.send(await red.start('collapse', { level: 'w1_01' }), { type: 'hint' });
  await red.sendToCareer('wordplay', { type: 'claimGift' });
  await red.send(await red.start('wordplay', { mode: 'regular' }), { type: 'hint' });
  await red.sendToCareer('wordplay', { type: 'spin' });
  await red.call(api.updateMe, { body: { timeZone: 'Pacific/Honolulu' } });
  await red.sendToCareer('wordplay', { type: 'visit' });
  return red;
}

async function main(name) {
  const folder = join(__dirname, name);
  fs.mkdirSync(folder);
  const data = fs.mkdtempSync(join(tmpdir(), 'kibitz-golden-'));
  const server = await start(data);
  const designer = new api.KibitzClient({ url: server.url, token: server.designerToken });
  const person = await playAsPeople(server, designer);
  await changeLevels(designer);
  for (const [game, players] of Object.entries({ mineseeker: 2, collapse: 1, wordplay: 1 })) {
    const { id } = await designer.call(api.startSimulation, { body: { game, players, days: 14, seed: 3 } });
    while ((await designer.call(api.getSimulation, { params: { id } })).status === 'running') await sleep(100);
  }

  const { items } = await designer.call(api.listMatches, { query: { limit: 200 } });
  const { coins, tokens, highestLevel } = await person.career('wordplay');
  const expected = {
    recordedAt: Date.now(),
    account: ACCOUNT,
    token: person.token,
    wallet: { coins, tokens, highestLevel },
    replays: await Promise.all(items.map(({ id }) => designer.replay(id))),
    reads: await Promise.all(READS.map(async (path) => [path, await server.api(path)])),
  };
  await server.stop();

  fs.writeFileSync(join(folder, 'expected.json.gz'), gzipSync(JSON.stringify(expected)));
  const kibitz = join(__dirname, '../../bin/kibitz.js');
  execFileSync(process.execPath, [kibitz, 'export', '--data', data, join(folder, 'export.jsonl.gz')], {
    stdio: 'inherit',
  });
  fs.cpSync(data, join(folder, 'data'), { recursive: true, filter: (path) => path === data || path.endsWith('.db') });
  fs.rmSync(data, { recursive: true });
}

void main(process.argv[2]);
