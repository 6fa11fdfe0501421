import { collapse } from '#engines/collapse/game';
import { solve } from '#engines/collapse/solver';
import { DAY } from '#game/time';
import * as api from '#protocol/routes';
import { shippedLevels } from '../../apps/server/src/catalog/shipped';
import { Ratings } from '../../apps/server/src/profiles/leaderboards/ratings';
import { removeFolder, tempFolder, type TestPlayer } from '../support/api';
import { ManualClock } from '../support/clock';
import { beat as playAndBeat, startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';

const levels: readonly any[] = shippedLevels(collapse);
const clock = new ManualClock();
const data = tempFolder();
let server: TestServer;
let people: TestPlayer[];
beforeAll(async () => {
  server = await startTestServer({ clock, data });
  people = await Promise.all([...'ABCDEFG'].map((name) => server.player(name)));
});
afterAll(async () => {
  await server.stop();
  removeFolder(data);
});

const board = (game: string, query = {}) => server.visitor.call(api.getLeaderboard, { params: { game }, query });
const profile = (id: string, as = server.designer) => as.call(api.getProfile, { params: { id } });
const award = async (player: TestPlayer, id: string, as = server.designer) =>
  (await profile(player.id, as)).achievements.find((achievement) => achievement.id === id)!;
const brief = ({ items }) => items.map(({ rank, player, score }) => [rank, player.name, score]);

function beat(winner: TestPlayer, loser: TestPlayer) {
  clock.advance(1000);
  return playAndBeat(server, winner, loser);
}

async function solveLevel(player: TestPlayer, level: string) {
  const match = await player.start('collapse', { level });
  const { board } = levels.find(({ id }) => id === level)!;
  for (const push of (solve(board) as any).line) await player.send(match, { type: 'push', ...push });
  return match.id;
}

it('rates a first duel as Glickman’s method does', () => {
  const ratings = new Ratings();
  ratings.add({
    at: 1,
    matchId: 'm',
    seats: [
      { playerId: 'w', placing: 1 },
      { playerId: 'l', placing: 2 },
    ],
  });
  expect(ratings.byPlayer.get('w')).toMatchObject({
    rating: expect.closeTo(1662.31, 1),
    deviation: expect.closeTo(290.32, 1),
  });
  expect(ratings.byPlayer.get('l')!.rating).toBeCloseTo(1337.69, 1);
});

it('lists both players of a duel at once, with ties sharing a rank, and leaves bots out', async () => {
  const [a, b, c, d, e] = people as [TestPlayer, ...TestPlayer[]];
  await beat(a, b!);
  await beat(c!, d!);
  await e!.send(await e!.start('mineseeker', { opponent: 'bot' }), { type: 'resign' });

  expect(brief(await board('mineseeker')).sort()).toEqual([
    [1, 'A', 1662],
    [1, 'C', 1662],
    [3, 'B', 1338],
    [3, 'D', 1338],
  ]);
  expect((await board('mineseeker', { population: 'simulated' })).items).toEqual([]);
  expect((await profile(e!.id)).mineseeker).toMatchObject({
    standing: null,
    record: [{ opponents: 'simulated', lost: 1 }],
  });
});

it('pushes a win’s achievement to the winner once, and names the tenth win', async () => {
  const [winner, loser] = people.slice(5) as [TestPlayer, TestPlayer];
  const socket = await openSocket(server.url, winner.token);
  const duel = await startDuel(server, { players: [winner, loser] });
  await socket.ask('watch', { matchId: duel.id });
  await loser.send(duel, { type: 'resign' });
  await eventually(() => expect(socket.of('achievement')).toMatchObject([{ id: 'first-win', matchId: duel.id }]));

  for (let win = 2; win < 10; win++) await beat(winner, loser);
  expect(await award(winner, 'ten-wins')).toMatchObject({ progress: 9, earnedAt: null });
  const tenth = await beat(winner, loser);
  await beat(winner, loser);
  expect(await award(winner, 'ten-wins', server.visitor)).toMatchObject({ progress: 10, matchId: tenth });
  const wins = () => socket.of('achievement').flatMap(({ id }) => (id.includes('win') ? id : []));
  await eventually(() => expect(wins()).toEqual(['first-win', 'ten-wins']));
  expect((await profile(winner.id)).mineseeker.ratings).toHaveLength(2);
  socket.close();
});

it('ranks Collapse Logic by stars, and awards a world at three stars', async () => {
  const [a, b, c] = people as TestPlayer[];
  const firstWorld = levels.filter(({ world }) => world.id === 1).map(({ id }) => id);
  let last;
  for (const level of firstWorld) last = await solveLevel(a!, level);
  for (const player of [b!, c!]) await solveLevel(player, 'w1_01');

  expect(brief(await board('collapse')).sort()).toEqual([
    [1, 'A', 30],
    [2, 'B', 3],
    [2, 'C', 3],
  ]);
  expect(await award(a!, 'perfect-world')).toMatchObject({ progress: 100, matchId: last });
  expect(await award(a!, 'perfect-world', b)).toMatchObject({ progress: 100, matchId: null });
  expect(await award(b!, 'perfect-world')).toMatchObject({ progress: 10, earnedAt: null });
});

it('ranks WordPlay by lifetime coins, which spending does not lower, and shows the designer each coin', async () => {
  const player = people[3]!;
  await player.sendToCareer('wordplay', { type: 'claimGift' });
  await player.send(await player.start('wordplay', { mode: 'regular' }), { type: 'hint' });
  expect(brief(await board('wordplay'))).toEqual([[1, 'D', 100]]);

  const balances = [];
  let cursor;
  do {
    const params = { id: player.id, game: 'wordplay' };
    const page = await server.designer.call(api.getTimeline, { params, query: { limit: 1, cursor } });
    const changes = page.items.flatMap(({ events }) => events.filter(({ type }) => type === 'CoinsChanged'));
    balances.unshift(...changes.map(({ balance }: any) => balance));
    cursor = page.next;
  } while (cursor);
  expect(balances).toEqual([50, 150, 50]);
});

it.each(['mineseeker', 'collapse'])('agrees on %s between the top, its pages and "around me"', async (game) => {
  const { items, total } = await board(game);
  const firstPage = await board(game, { limit: 2 });
  expect([...firstPage.items, ...(await board(game, { cursor: firstPage.next })).items]).toEqual(items);
  expect(total).toBe(items.length);
  for (const [index, { player }] of items.entries()) {
    const first = Math.max(0, Math.min(index - 1, total - 3));
    expect((await board(game, { around: player.id, limit: 3 })).items).toEqual(items.slice(first, first + 3));
    expect((await profile(player.id))[game].standing).toEqual(items[index]);
  }
});

it('rates a duel that arrives late in its place by end time', async () => {
  const simulate = async (days: number) => {
    const { id } = await server.designer.call(api.startSimulation, { body: { game: 'mineseeker', players: 2, days } });
    await eventually(async () =>
      expect((await server.designer.call(api.getSimulation, { params: { id } })).status).toBe('finished'),
    );
    return board('mineseeker', { population: 'simulated' });
  };
  expect((await simulate(1)).total).toBe(2);
  expect((await simulate(90)).total).toBe(4);
});

it('gives the same boards, ratings and awards after a rebuild', async () => {
  const everything = async () => ({
    boards: await Promise.all(['mineseeker', 'collapse', 'wordplay'].map((game) => board(game))),
    simulated: await board('mineseeker', { population: 'simulated' }),
    profiles: await Promise.all(people.map(({ id }) => profile(id))),
    shares: (await server.designer.call(api.getAchievementAnalytics)).sections,
  });
  const before = await everything();
  expect(before.shares[0]!.charts[0]!.bars[0]).toMatchObject({ label: 'First Claim', n: 7, value: 3 / 7 });
  await server.stop();
  expect((await kibitz(['rebuild', '--data', data])).code).toBe(0);
  server = await startTestServer({ clock, data });
  expect(await everything()).toEqual(before);
});

it('counts a player who earned a streak by visits alone', async () => {
  const visitor = await server.player();
  const { streakDays } = (await server.http('GET', '/rules/wordplay')).body.rules;
  const streakers = async () => {
    const { sections } = await server.designer.call(api.getAchievementAnalytics);
    return sections.find(({ key }) => key === 'wordplay')!.charts[0]!.n;
  };
  const before = await streakers();
  for (let day = 0; day < streakDays; day++, clock.advance(DAY)) {
    const body = { commandId: `day ${day}`, type: 'visit' };
    await server.http('POST', '/me/games/wordplay/commands', { token: visitor.token, body });
  }
  expect(await streakers()).toBe(before + 1);
});
