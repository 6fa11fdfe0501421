import { DAY, HOUR, MINUTE, SECOND } from '#game/time';
import * as api from '#protocol/index';
import { Projections } from '../../apps/server/src/projections/projections';
import type { TestPlayer } from '../support/api';
import { ManualClock } from '../support/clock';
import { startTestServer, type TestServer } from '../support/server';
import { solveBoard } from '../support/wordplay-api';

const clock = new ManualClock();
const params = { game: 'wordplay' };
const WORDS = ['STONE', 'NOTE', 'TEN', 'SET'];
let server: TestServer;
let players: TestPlayer[];
const firstBoards: string[] = [];

async function ask(route: api.Route, request: object = {}): Promise<any> {
  await server.app.get(Projections).caughtUp();
  const answer = await server.designer.call(route, { params, ...request } as any);
  return route.response.parse(answer) && answer;
}
const behind = async (slice: string) =>
  (await ask(api.listMatches, { params: undefined, query: { game: 'wordplay', slice } })).items;

async function solveLevels(player: TestPlayer, count: number) {
  for (let level = 0; level < count; level++) {
    await solveBoard(server.designer, player);
    clock.advance(MINUTE);
  }
}

/**
 * Packs are levels 1 to 2 and 3 to 4. Each of six players solves the first, player n taking 10n seconds over STONE.
 * Then the first wins the bonus, the second forfeits it, and the third leaves it waiting and solves the next pack.
 * A seventh buys a hint on level 1 and goes away.
 */
beforeAll(async () => {
  server = await startTestServer({ clock });
  const { designer } = server;
  const chunk = Object.fromEntries(
    [1, 2, 3, 4].map((n) => [n, ['STONE', WORDS, 'Hills', n < 3 ? 'Flint' : 'Slate', ['NET']]]),
  );
  await designer.call(api.publishLevels, { params, body: JSON.stringify(chunk) });
  players = await Promise.all(Array.from({ length: 7 }, () => server.player()));
  for (const [index, player] of players.slice(0, 6).entries()) {
    const match = await player.start('wordplay');
    for (const word of index < 2 ? ['NEST', 'NEST', 'TOSE'].slice(index) : ['NEST'])
      await player.send(match, { type: 'word', word });
    await solveBoard(designer, player, {}, (word) => clock.advance((word === 'STONE' ? 10 * (index + 1) : 1) * SECOND));
    firstBoards.push(match.id);
    await solveLevels(player, 1);
  }
  await solveBoard(designer, players[0], { mode: 'bonus' });
  await players[1].send(await players[1].start('wordplay', { mode: 'bonus' }), { type: 'forfeit' });
  await solveLevels(players[2], 2);
  await players[6].sendToCareer('wordplay', { type: 'claimGift' });
  await players[6].send(await players[6].start('wordplay'), { type: 'hint' });
  clock.advance(HOUR);
});
afterAll(() => server.stop());

const values = (items: any[]) => Object.fromEntries(items.map(({ key, value }) => [key, value]));

test('difficulty counts the player who left, and no bonus board', async () => {
  const [first, second] = (await ask(api.getDifficulty)).items;
  expect(first).toMatchObject({ level: '1', players: 7, difficulty: expect.closeTo(1 / 7), cleared: 6, left: 1 });
  expect(second).toMatchObject({ players: 6, difficulty: 0, attemptsPerSolve: 1 });
});

test('the funnel, the stars and the coins add up, and each bar leads to its matches', async () => {
  const { sections, matches, players: active } = await ask(api.getBonuses);
  const [triggers, stars, coins] = sections;
  expect([matches, active]).toEqual([17, 7]);
  const packs = triggers.charts[0].bars.filter(({ label }) => label === 'Pack');
  expect(packs.map(({ series, value }) => `${series} ${value}`)).toEqual([
    'Met 7',
    'Granted 6',
    'Opened 2',
    'Completed 1',
    'Forfeited 1',
  ]);
  expect(values(stars.figures)).toEqual({ grandPrize: 0.5, stars: 4.5, forfeited: 0.5 });
  for (const { value, slice } of [...packs, ...stars.charts[0].bars]) expect(await behind(slice)).toHaveLength(value);

  const wallets = await Promise.all(players.map(async (player) => (await player.career('wordplay')).coins));
  const held = wallets.reduce((sum, each) => sum + each);
  expect(values(coins.figures)).toEqual({ sources: held + 100, sinks: 100, wallets: held, unreconciled: 0 });
  expect(coins.charts[0].bars[0]).toMatchObject({ label: 'Grand prizes', value: 500 });
  expect(await behind(coins.charts[0].bars[0].slice)).toMatchObject([{ mode: 'bonus' }]);
});

test('populations and dates are kept apart', async () => {
  for (const query of [{ population: 'simulated' }, { from: '2027-01-01' }, { rulesVersion: 9 }]) {
    const { sections, matches } = await ask(api.getBonuses, { query });
    expect([matches, sections[0].charts[0].n]).toEqual([0, 0]);
    expect(values(sections[2].figures)).toMatchObject({ sources: 0, unreconciled: 0 });
  }
});

test("a level's slowest word comes first, and an analysis sets each word against the other players", async () => {
  const [slowest] = (await ask(api.getWordTimes, { params: { id: '1' } })).items;
  expect(slowest).toMatchObject({ word: 'STONE', medianSeconds: 35, found: 6, attempts: 7 });
  expect(await behind(slowest.slice)).toHaveLength(6);
  const { words } = await server.visitor.analysis<'wordplay'>(firstBoards[1]);
  expect(words[0]).toMatchObject({
    word: 'STONE',
    ms: 20_000,
    others: { players: 5, medianMs: 40_000, fasterThan: 0.8 },
  });
});

test('a missing word is added to its level, leaves the list and pays, and the sample stays', async () => {
  const missing = async () => (await ask(api.getMissingWords, { params: undefined })).items;
  const add = (word: string) => server.designer.call(api.addBonusWord, { params: { id: '1' }, body: { word } });
  const [top, ...rest] = await missing();
  expect([top, ...rest]).toMatchObject([
    { level: '1', word: 'NEST', players: 6, tries: 7 },
    { word: 'TOSE', players: 2, tries: 2 },
  ]);
  expect(await behind(top.slice)).toHaveLength(6);
  const asPlayer = players[0].call(api.listMatches, { query: { game: 'wordplay', slice: top.slice } });
  await expect(asPlayer).rejects.toMatchObject({ status: 403 });

  await expect(add('CAT')).rejects.toMatchObject({
    status: 400,
    message: expect.stringContaining('cannot be spelled'),
  });
  await expect(add('note')).rejects.toMatchObject({ code: 'word-exists' });
  await Promise.all([add(' nest'), add('TONE')]);
  expect((await add('ONE')).bonusWords.sort()).toEqual(['NEST', 'NET', 'ONE', 'TONE']);
  expect(await missing()).toMatchObject([{ word: 'TOSE' }]);
  expect((await ask(api.getDifficulty)).items[0].players).toBe(7);
  const match = await server.designer.start('wordplay', { level: 1 });
  expect((await server.designer.send(match, { type: 'word', word: 'NEST' })).view.coinsEarned).toBe(5);
});

test('a preview of nothing changes nothing, a prize is priced again, and play itself is refused', async () => {
  const preview = (changes: object) => ask(api.previewRules, { body: { changes } });
  const same = await preview({});
  expect(same).toMatchObject({
    matches: 17,
    changedMatches: 0,
    after: same.before,
    before: { packMet: 7, bonusesGranted: 6 },
  });
  const richer = await preview({ grandPrize: 800 });
  expect(richer).toMatchObject({ changedMatches: 1, changed: [{ before: 500, after: 800 }] });
  expect(richer.after.coinsEarned - richer.before.coinsEarned).toBe(300);
  expect(richer.figures[0]).toMatchObject({ key: 'coinsEarned', exact: false });
  await expect(preview({ rocketCells: 3 })).rejects.toMatchObject({ code: 'needs-simulation' });
});

test.each([
  ['speedLevels', 2, 50],
  ['speedWindowMinutes', 5, 240],
  ['streakDays', 2, 30],
])('the sweep of %s runs from %i to %i, and at the current value gives what happened', async (rule, min, max) => {
  const { curve, current, recommended } = await ask(api.getThreshold, { query: { rule, target: 1 } });
  expect([curve[0].threshold, curve.at(-1).threshold, curve.length, recommended]).toEqual([
    min,
    max,
    max - min + 1,
    null,
  ]);
  expect(curve[current - min]).toMatchObject({ value: 6 / 7, n: 7 });
});

test('the speed trigger is previewed, published, met by new play, and then shown as observed', async () => {
  const changes = { speedLevels: 2, speedWindowMinutes: 5 };
  const preview = await ask(api.previewRules, { body: { changes } });
  expect([preview.before.speedMet, preview.after.speedMet, preview.changedMatches]).toEqual([0, 7, 7]);
  expect(preview.figures[0]).toMatchObject({ key: 'met:speed', exact: true, after: { value: 1, n: 7 } });

  await server.designer.call(api.publishRules, { params, body: { baseVersion: 1, changes } });
  clock.advance(DAY);
  await solveLevels(await server.player(), 4);
  const [latest] = (await ask(api.getRulesHistory, { query: { population: 'human' } })).items;
  expect(latest.prediction.figures[0]).toMatchObject({ key: 'met:speed', observed: { value: 2, n: 1 } });
});

test('Bonuses and Thresholds agree on the grants, and coins per day have an interval', async () => {
  const [figure] = (await ask(api.getBonuses)).sections[0].figures;
  const { curve } = await ask(api.getThreshold, { query: { rule: 'speedLevels' } });
  expect(figure).toMatchObject({ value: curve[0].value, n: 8, played: { n: 1 } });
  const { figures } = await ask(api.previewRules, { body: { changes: { grandPrize: 800 } } });
  const { low, value, high } = figures[0].after;
  expect([figures[0].key, low < value, value < high]).toEqual(['coinsEarned', true, true]);
});

test('a streak that is met by a visit leads to the last board, and then to the next', async () => {
  const player = await server.player();
  const last = await solveBoard(server.designer, player);
  for (let day = 1; day < 3; day++) {
    clock.advance(DAY);
    await player.sendToCareer('wordplay', { type: 'visit' });
  }
  const { bars } = (await ask(api.getBonuses)).sections[0].charts[0];
  expect(bars[0]).toMatchObject({ label: 'Streak', series: 'Met', value: 1 });
  expect(await behind(bars[0].slice)).toMatchObject([{ id: last.id }]);
  const { id } = await player.start('wordplay');
  expect(await behind(bars[0].slice)).toMatchObject([{ id }]);
});
