// Records what a built checkout answers to every read route: node test/golden/answers/record.js CHECKOUT
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { gunzipSync, gzipSync } = require('node:zlib');

const { api, kibitz, serve, designerToken } = require('./released')(process.argv[2]);

const GAMES = ['mineseeker', 'collapse', 'wordplay'];
const LEVELS = { collapse: ['w1_01', 'w1_02', 'w1_03', 'w1_05', 'w1_08', 'w2_01'], wordplay: ['1', '2', '9'] };
const THRESHOLDS = {
  mineseeker: ['endgameThreshold', 'safeCellMinimum'],
  wordplay: ['speedLevels', 'speedWindowMinutes', 'streakDays'],
};
const CHANGES = {
  mineseeker: [{}, { endgameThreshold: 8, blindHitPoints: 3 }, { safeCellMinimum: 5 }, { bombDeficit: 3 }],
  collapse: [{}, { par: { w1_05: 12, w1_01: 5 } }, { twoStarSlack: 0, unlockStars: { 2: 20 } }, { par: { w1_05: 1 } }],
  wordplay: [{}, { speedLevels: 3 }, { streakDays: 2, hintPrice: 70, starCoins: 20 }, { spinsPerDay: 1 }],
};
const SLICES_OF_A_KIND = 4;

async function record(name, source, now, playerToken) {
  const data = fs.mkdtempSync(join(tmpdir(), 'kibitz-golden-'));
  kibitz('import', join(__dirname, source), '--data', data);
  kibitz('rebuild', '--data', data);
  const server = await serve(data, () => now);
  const tokens = { designer: designerToken, player: playerToken };
  const [answers, asked, slicesTaken] = [[], new Set(), new Map()];

  async function ask(route, { as = 'designer', body, ...request } = {}) {
    const path = api.pathOf(route, request);
    const headers = tokens[as] ? { authorization: `Bearer ${tokens[as]}` } : {};
    const response = await fetch(server.url + path, { method: route.method, headers, body: JSON.stringify(body) });
    const csv = response.ok && request.query?.format === 'csv';
    const answer = csv ? await response.text() : await response.json();
    const file = response.headers.get('content-disposition');
    // A refusal's code is the promise; its wording is free.
    const pinned = response.ok ? answer : { code: answer.code };
    answers.push({ as, method: route.method, path, body, status: response.status, file, answer: pinned });
    asked.add(route);
    return answer;
  }

  /** As JSON and as CSV, with the matches behind a few numbers of each kind. */
  async function chart(route, { query, ...request }, game = request.params.game) {
    const answer = await ask(route, { ...request, query });
    if (route.query.shape.format) await ask(route, { ...request, query: { ...query, format: 'csv' } });
    const { population, from, to, rulesVersion = answer.rulesVersion } = query;
    for (const [, slice] of JSON.stringify(answer).matchAll(/"value":[1-9][^{}]*"slice":"([^"]+)"/g)) {
      await behind(game, slice, { population, from, to, rulesVersion });
    }
    for (const { slice } of [...(answer.items ?? []), ...(answer.openings ?? []), ...(answer.curve ?? [])]) {
      if (slice) await behind(game, slice, { population, from, to, rulesVersion });
    }
  }

  async function behind(game, slice, filter) {
    const kind = `${game} ${slice.replace(/(?<!group|stage|name)=[^&]*/g, '')}`;
    const taken = slicesTaken.get(kind) ?? new Set();
    if (taken.size === SLICES_OF_A_KIND || taken.has(slice)) return;
    slicesTaken.set(kind, taken.add(slice));
    const { items } = await ask(api.listMatches, { query: { game, slice, ...filter, limit: 200 } });
    answers.at(-1).answer = { items: items.map(({ id }) => ({ id })) };
  }

  const midway = new Date(now - 4 * 86_400_000).toISOString().slice(0, 10);
  const simulated = { population: 'simulated' };
  const filters = [simulated, { population: 'human' }, { ...simulated, rulesVersion: 1, to: midway }];

  await ask(api.getServer, { as: 'visitor' });
  delete answers.at(-1).answer.version;
  await ask(api.getSimulation, { params: { id: 'none' } });
  const players = new Set((await ask(api.findPlayers)).items.map(({ id }) => id));
  await ask(api.findPlayers, { query: { search: 'gold' } });

  for (const game of GAMES) {
    const params = { game };
    await ask(api.getAudience, { params });
    await ask(api.getDifficulty, { params, as: 'visitor' });
    await ask(api.getRules, { params, as: 'visitor' });
    await ask(api.getRules, { params, query: { version: 1 } });
    await ask(api.listLevels, { params, as: 'visitor', query: { limit: 25 } });
    for (const id of LEVELS[game] ?? []) {
      for (const as of ['visitor', 'designer']) await ask(api.getLevel, { params: { game, id }, as });
    }
    for (const query of [{}, simulated, { limit: 1 }]) await chart(api.getRulesHistory, { params, query });
    for (const query of filters) {
      for (const route of [api.getDifficulty, api.getAttention, api.getBonuses]) await chart(route, { params, query });
      await chart(api.getBonuses, { params, query: { ...query, versions: 'all' } });
      for (const rule of THRESHOLDS[game] ?? []) {
        await chart(api.getThreshold, { params, query: { ...query, rule, target: 0.5 } });
      }
      for (const changes of CHANGES[game]) await chart(api.previewRules, { params, query, body: { changes } });
      for (const id of LEVELS[game] ?? []) {
        await chart(api.getLevelAnalytics, { params: { game, id }, query });
        await chart(game === 'collapse' ? api.getCommonMoves : api.getWordTimes, { params: { id }, query }, game);
        if (game === 'collapse') await chart(api.getPar, { query: { ...query, level: id, target: 0.4 } }, game);
      }
      if (game === 'collapse') await chart(api.listPars, { query }, game);
      if (game === 'wordplay') await chart(api.getMissingWords, { query }, game);
    }

    for (const population of ['human', 'simulated']) {
      const { items } = await ask(api.getLeaderboard, { params, query: { population }, as: 'visitor' });
      for (const { player } of items.slice(0, 2)) players.add(player.id);
      if (items.length > 0) await ask(api.getLeaderboard, { params, query: { population, around: items.at(-1).player.id, limit: 3 } });
    }
    const { items, next } = await ask(api.listMatches, { query: { game, limit: 4 } });
    const older = await ask(api.listMatches, { query: { game, limit: 4, cursor: next } });
    for (const query of [{ status: 'finished', sample: 7 }, { to: midway }, { player: items[0].players[0].id }]) {
      await ask(api.listMatches, { query: { game, limit: 4, ...query } });
    }
    await ask(api.listMatches, { as: 'visitor', query: { game, limit: 4 } });
    for (const { id } of [...items, ...older.items]) {
      await ask(api.getMatch, { params: { id }, as: 'visitor' });
      await ask(api.getAnalysis, { params: { id } });
    }
    for (const route of [api.getReplay, api.getPresence]) await ask(route, { params: { id: items[0].id } });
    if (playerToken) await ask(api.getCareer, { params, as: 'player' });
    await ask(api.getCareer, { params });
  }

  for (const population of ['human', 'simulated']) {
    for (const format of ['json', 'csv']) await ask(api.getAchievementAnalytics, { query: { population, format } });
  }
  for (const id of players) {
    for (const as of ['visitor', 'designer']) await ask(api.getProfile, { params: { id }, as });
    for (const game of GAMES) await ask(api.getTimeline, { params: { id, game }, query: { limit: 20 } });
  }
  for (const route of [api.getMe, api.downloadMyData]) await ask(route, { as: playerToken ? 'player' : 'designer' });

  await server.stop();
  fs.rmSync(data, { recursive: true });
  const missed = Object.values(api).filter((route) => route?.method === 'GET' && !asked.has(route));
  if (missed.length > 0) throw new Error(`Not asked: ${missed.map(({ path }) => path).join(', ')}`);
  const recording = JSON.stringify({ source, now, playerToken, answers });
  fs.writeFileSync(join(__dirname, `${name}.answers.json.gz`), gzipSync(recording), { flag: 'wx' });
  console.log(`${name}: ${answers.length} answers`);
}

async function main() {
  const { recordedAt, token } = JSON.parse(gunzipSync(fs.readFileSync(join(__dirname, '../v1/expected.json.gz'))));
  await record('v1', '../v1/export.jsonl.gz', recordedAt + 3_600_000, token);
  await record('tuned', 'tuned.jsonl.gz', Date.UTC(2026, 8, 17, 1));
}

void main();
