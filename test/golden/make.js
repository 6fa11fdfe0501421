// Records a golden data folder and export for a new format version: node test/golden/make.js NAME
// Run it on a built checkout. Never run it for a name that exists: old recordings are the promise being tested.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { createServer } = require('node:http');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { gzipSync } = require('node:zlib');
const { exportJWK, generateKeyPair, SignJWT } = require('jose');
const api = require('kibitz/client');
const { BIN, start } = require('../bench/throughput/kibitz');

const ACCOUNT = { name: 'Straße 🏅', password: 'golden password' };
const BUNDLED = ['mineseeker', 'collapse', 'wordplay'];
const STUDIO = ['../games/crates.ts', '../games/auction.ts'];
const REPORTED = { id: 'tiles', title: 'Tiles', reported: true };
/** Besides replays, what these answer the designer is recorded. */
const READS = [
  '/rules/collapse',
  '/level-changes/collapse',
  '/level-changes/wordplay',
  '/levels/collapse',
  '/leaderboards/mineseeker',
  '/rules/crates',
  '/levels/crates',
  '/leaderboards/crates',
  '/leaderboards/auction',
  '/rules/tiles',
  '/results/tiles/ingests',
  '/analytics/tiles/difficulty',
  '/matches?game=tiles',
  '/experiments/collapse',
  '/experiments/collapse/1',
  '/experiments/collapse/2',
  '/rules/collapse/history',
  '/schedules/wordplay',
  '/staff',
  '/audit?limit=200',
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

/** Leaves `person` one move from the end of a puzzle, and with a bid to make at a table. */
async function playKits(server, designer, person) {
  const lift = (end) => ({ type: 'lift', end });
  const play = async (level, commands) => {
    const attempt = await person.start('crates', { level });
    for (const command of commands) await person.send(attempt, command);
  };
  await play('1', [lift('near'), lift('near'), { type: 'rest' }, { type: 'undo' }, { type: 'rest' }, lift('far')]);
  await designer.call(api.publishRules, {
    params: { game: 'crates' },
    body: { baseVersion: 1, changes: { heavy: 2, par: { 1: 4 } } },
  });
  await play('2', [lift('far')]);
  await play('2', [lift('far'), { type: 'quit' }]);
  await play('1', [lift('near'), lift('far')]);

  const guests = [new api.KibitzClient(server), new api.KibitzClient(server)];
  for (const guest of guests) await guest.createPlayer();
  const seat = async (options) => {
    const table = await person.start('auction', { seats: 3, ...options });
    for (const guest of guests) await guest.send(table, { type: 'join' });
    return table;
  };
  const bidRound = async (table, bidders) => {
    for (const [coins, bidder] of bidders.entries()) await bidder.send(table, { type: 'bid', coins });
  };
  const finish = async (table, bidders) => {
    for (let seen; (seen = await person.match(table.id)).status === 'playing'; await sleep(50)) {
      if (seen.view.turn.includes(0)) await bidRound(table, bidders);
    }
  };
  await finish(await seat({}), [person, ...guests]);
  await finish(await person.start('auction', { opponent: 'bot' }), [person]);
  const left = await seat({ turnSeconds: 86_400 });
  await guests[1].send(left, { type: 'resign' });
  await finish(left, [person, guests[0]]);
  await bidRound(await seat({}), guests);
}

async function playOffline(person) {
  const startedAt = Date.now() - 60_000;
  const moves = ['near', 'far', 'far'].map((end, index) => ({ type: 'lift', end, at: startedAt + 2000 * (index + 1) }));
  await person.upload('crates', { level: '1', startedAt, moves: [moves[0], { type: 'undo' }, ...moves] });
  await person.upload('collapse', { level: 'w1_01', moves: [{ type: 'hint' }] });
}

/** Gives a file that must never add anything again: its rows are there, or are an erased player's. */
async function report(designer) {
  const params = { game: REPORTED.id };
  const ingest = (text) => designer.call(api.ingestFile, { params, body: Buffer.from(text) });
  const file = `player,level,won,time,moves,seconds,id
    007,Straße,no,,,,
    007,Straße,no,,,,
    007,Straße,yes,2026-01-02T10:00:00Z,12,7.5,
    008,2,yes,2026-01-03T10:00:00Z,30,,a-1
    leaver,2,no,2026-01-04T10:00:00Z,,,\n`;
  const mistake = await ingest('player,level,won\n007,2,yes\n');
  await ingest(file);
  await designer.call(api.postResults, { params, body: { results: [{ player: '009', level: 10, won: true }] } });
  await designer.call(api.withdrawIngest, { params: { ...params, id: mistake.id } });
  await designer.call(api.eraseOutsideIds, { body: { ids: ['leaver'] } });
  await designer.call(api.publishRules, { params, body: { baseVersion: 1, changes: { pars: { 2: 25 } } } });
  return file;
}

/** Leaves `person` in an arm of a running experiment, and a schedule that is yet to end. */
async function experiment(designer, person) {
  const onRules = async (route, game, body) => {
    const params = { game };
    const { version } = await designer.call(api.getRules, { params });
    return designer.call(route, { params, body: { baseVersion: version, ...body } });
  };
  const design = { name: 'Straße', metric: 'clean-solve:w1_01', plannedPlayers: 100 };
  const level = await designer.call(api.getLevel, { params: { game: 'collapse', id: 'w1_02' } });
  const arms = [{ name: 'A' }, { name: 'B', changes: { twoStarSlack: 4 }, levels: [{ ...level, par: 3 }], weight: 2 }];
  await onRules(api.startExperiment, 'collapse', { ...design, arms });
  await person.upload('collapse', { level: 'w1_01', moves: [] });
  await designer.call(api.stopExperiment, { params: { game: 'collapse', id: '1' }, body: { ship: 'B' } });
  await onRules(api.startExperiment, 'collapse', { ...design, arms: [{ name: 'A' }, { name: 'B' }] });

  const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();
  const { schedule } = await onRules(api.publishRules, 'wordplay', { changes: { wordCoins: 2 }, endsAt: inDays(1) });
  await designer.call(api.cancelSchedule, { params: { game: 'wordplay', id: schedule.id } });
  await onRules(api.publishRules, 'wordplay', { changes: { giftCoins: 7 }, endsAt: inDays(2) });
  await onRules(api.publishRules, 'wordplay', { changes: { giftCoins: 8 }, startsAt: inDays(3) });
  return (await person.start('collapse', { level: 'w1_01' })).rulesVersion;
}

/** Gives the prediction that was stored with a new level. */
async function edit(designer) {
  const params = { game: 'collapse' };
  const { draft } = await designer.call(api.getDraft, { params: { ...params, id: 'w1_03' }, query: { copy: true } });
  await designer.call(api.playtestDraft, { params, body: { draft } });
  await designer.call(api.publishDraft, { params, body: { draft, baseVersion: null } });
  await designer.call(api.reorderLevels, { params, body: { before: ['w1_10', draft.id], after: [draft.id, 'w1_10'] } });
  const { items } = await designer.call(api.getPredictions, { params });
  const { level, published } = items.find((item) => item.level === draft.id);
  return { level, published };
}

/** Gives the settings that name an identity provider, and the way to sign a subject's token. */
async function provideIdentities() {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  const server = createServer((_, response) => response.setHeader('connection', 'close').end(keys)).unref();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const KIBITZ_JWKS_URL = `http://127.0.0.1:${server.address().port}`;
  const sign = (sub) =>
    new SignJWT({ sub, iss: 'golden', aud: 'golden' })
      .setProtectedHeader({ alg: 'ES256' })
      .setExpirationTime('1h')
      .sign(privateKey);
  return { sign, settings: { KIBITZ_JWKS_URL, KIBITZ_JWT_ISSUER: 'golden', KIBITZ_JWT_AUDIENCE: 'golden' } };
}

/** Leaves a banned and hidden player with a voided win, an outside id that is banned and erased, and a revoked member. */
async function lookAfterPlayers({ url }, admin, sign) {
  const hire = async (role) => {
    const { member, token } = await admin.call(api.addMember, { body: { name: `Straße ${role}`, role } });
    return Object.assign(new api.KibitzClient({ url, token }), { id: member.id });
  };
  const signIn = async (subject) => {
    const body = { token: await sign(subject) };
    const { player, token } = await new api.KibitzClient({ url }).call(api.signInExternally, { body });
    return Object.assign(new api.KibitzClient({ url, token }), { id: player.id });
  };
  const [support, former] = [await hire('support'), await hire('designer')];
  await former.call(api.withdrawLevel, { params: { game: 'collapse', id: 'w2_11' } });
  await former.start('collapse', { level: 'w1_02' });
  await admin.call(api.revokeMember, { params: { id: former.id } });

  const [cheat, honest, evader] = [await signIn('007'), await signIn('honest'), await signIn('evader')];
  const params = { id: cheat.id, game: 'wordplay' };
  const { id: matchId } = await shortDuel(cheat, honest);
  await shortDuel(cheat, honest);
  await support.call(api.voidMatch, { params, body: { matchId, reason: 'A solver' } });
  await support.call(api.renamePlayer, { params, body: { name: 'Renamed' } });
  for (const amount of [70, -20]) await support.call(api.adjustCoins, { params, body: { amount, reason: '🏅' } });
  await support.call(api.hidePlayer, { params, body: {} });
  for (const { id } of [cheat, evader]) await support.call(api.banPlayer, { params: { id }, body: { reason: 'Spam' } });
  await evader.call(api.deleteAccount);
  const file = await support.call(api.getSupportFile, { params });
  return { supportToken: support.token, revokedToken: former.token, file };
}

async function main(name) {
  const folder = join(__dirname, name);
  fs.mkdirSync(folder);
  const data = fs.mkdtempSync(join(tmpdir(), 'kibitz-golden-'));
  fs.writeFileSync(
    join(folder, 'kibitz.config.json'),
    `${JSON.stringify({ games: [...BUNDLED, ...STUDIO, REPORTED] })}\n`,
  );
  const { sign, settings } = await provideIdentities();
  const server = await start(data, BIN, [...BUNDLED, ...STUDIO.map((path) => join(folder, path)), REPORTED], settings);
  const designer = new api.KibitzClient({ url: server.url, token: server.designerToken });
  const person = await playAsPeople(server, designer);
  await changeLevels(designer);
  await playKits(server, designer, person);
  await playOffline(person);
  const ingested = await report(designer);
  const team = await lookAfterPlayers(server, designer, sign);
  const predicted = await edit(designer);
  const armVersion = await experiment(designer, person);
  for (const [game, players] of Object.entries({ mineseeker: 2, collapse: 1, wordplay: 1, crates: 2, auction: 4 })) {
    const { id } = await designer.call(api.startSimulation, { body: { game, players, days: 14, seed: 3 } });
    while ((await designer.call(api.getSimulation, { params: { id } })).status === 'running') await sleep(100);
  }

  const { items } = await designer.call(api.listMatches, { query: { limit: 200 } });
  const own = items.filter(({ game, population }) => game === 'auction' && population === 'human');
  const { coins, tokens, highestLevel } = await person.career('wordplay');
  const expected = {
    recordedAt: Date.now(),
    account: ACCOUNT,
    ingested,
    armVersion,
    predicted,
    team,
    token: person.token,
    wallet: { coins, tokens, highestLevel },
    replays: await Promise.all(items.map(({ id }) => designer.replay(id))),
    ownReplays: await Promise.all(own.map(({ id }) => person.replay(id))),
    reads: await Promise.all(READS.map(async (path) => [path, await server.api(path)])),
  };
  await server.stop();

  fs.writeFileSync(join(folder, 'expected.json.gz'), gzipSync(JSON.stringify(expected)));
  execFileSync(process.execPath, [BIN, 'export', '--data', data, join(folder, 'export.jsonl.gz')], {
    stdio: 'inherit',
  });
  fs.cpSync(data, join(folder, 'data'), { recursive: true, filter: (path) => path === data || path.endsWith('.db') });
  fs.rmSync(data, { recursive: true });
}

void main(process.argv[2]);
