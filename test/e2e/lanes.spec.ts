import { once } from 'node:events';
import { connect } from 'node:net';
import * as api from '#protocol/routes';
import { audienceQuery } from '../../apps/server/src/charts/charts.queries';
import { Projections } from '../../apps/server/src/projections/projections';
import { queries } from '../../apps/server/src/threads/queries';
import { readMatchIds } from '../../apps/server/src/profiles/profile.queries';
import { Workers } from '../../apps/server/src/workers/workers';
import { startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { startTestServer, type TestServer } from '../support/server';

let server: TestServer;
let workers: Workers;

beforeAll(async () => {
  server = await startTestServer();
  workers = server.app.get(Workers);
  await server.app.get(Projections).caughtUp();
});
let stopped: Promise<void> | undefined;
afterAll(() => stopped ?? server.stop());
afterEach(() => jest.restoreAllMocks());

const PREVIEW = { params: { game: 'wordplay' }, body: { changes: { speedLevels: 4 } } };
const outcomeOf = (work: Promise<unknown>) =>
  work.then(() => 'done').catch(({ code, message }) => (code === 'busy' ? code : message));

/** Keeps the next task from its lane until its client has left. */
function holdUntilAbandoned() {
  const run = workers.run.bind(workers);
  const held: { outcome?: Promise<string> } = {};
  jest.spyOn(workers, 'run').mockImplementationOnce((task, input, signal) => {
    const work = once(signal!, 'abort').then(() => run(task, input, signal));
    held.outcome = outcomeOf(work);
    return work;
  });
  return held;
}

it("takes players' reads while the analyses' queue is full, and empties it of those that nobody waits for", async () => {
  const leaving = Array.from({ length: 210 }, () => new AbortController());
  const analyses = leaving.map(({ signal }) => outcomeOf(workers.run(audienceQuery, 'wordplay', signal)));
  const read = outcomeOf(workers.run(readMatchIds, 'nobody'));
  for (const [index, asker] of leaving.entries()) if (index !== 100) asker.abort(new Error('dropped'));
  const next = outcomeOf(workers.run(audienceQuery, 'wordplay'));

  const outcomes = await Promise.all(analyses);
  expect(outcomes[0]).toBe('The client left before it was answered.');
  expect(outcomes.slice(99, 102)).toEqual(['dropped', 'done', 'dropped']);
  expect(outcomes.at(-1)).toBe('busy');
  expect([await read, await next]).toEqual(['done', 'done']);
});

it("runs players' reads in their own lane, and analyses in another", async () => {
  const player = await server.player();
  const run = jest.spyOn(workers, 'run');
  const inPlayersLane = async (request: Promise<unknown>) => {
    await request;
    return queries.includes(run.mock.calls.at(-1)![0] as any);
  };
  const params = { game: 'wordplay' };
  expect(await inPlayersLane(player.call(api.listMatches))).toBe(true);
  expect(await inPlayersLane(player.call(api.listTurns))).toBe(true);
  expect(await inPlayersLane(player.call(api.getProfile, { params: { id: 'me' } }))).toBe(true);
  expect(await inPlayersLane(player.call(api.getLeaderboard, { params }))).toBe(true);
  expect(await inPlayersLane(player.call(api.listMatches, { query: { sample: 1 } }))).toBe(false);
  expect(await inPlayersLane(server.designer.call(api.previewRules, PREVIEW))).toBe(false);
  expect(await inPlayersLane(server.designer.call(api.getBonuses, { params }))).toBe(false);
  expect(await inPlayersLane(server.designer.call(api.getAchievementAnalytics))).toBe(false);
});

it.each<[string, any, object]>([
  ['a preview', api.previewRules, PREVIEW],
  ['a sweep', api.getThreshold, { params: { game: 'wordplay' }, query: { rule: 'streakDays' } }],
  ['the rules history', api.getRulesHistory, { params: { game: 'wordplay' } }],
  ['a chart', api.getBonuses, { params: { game: 'wordplay' } }],
  ['a sample', api.listMatches, { query: { sample: 1 } }],
])('drops %s when its client leaves', async (_, route, request) => {
  const [held, client] = [holdUntilAbandoned(), new AbortController()];
  const asked = outcomeOf(server.designer.call(route, { ...request, signal: client.signal } as any));
  await eventually(() => expect(held.outcome).toBeDefined());
  client.abort(new Error('superseded'));
  expect([await asked, await held.outcome]).toEqual(['superseded', 'The client left before it was answered.']);
});

it("gives a match's analysis to those who still wait when the first to ask has left", async () => {
  const duel = await startDuel(server);
  await duel.red.send(duel, { type: 'resign' });
  const [held, client] = [holdUntilAbandoned(), new AbortController()];
  const first = outcomeOf(server.visitor.call(api.getAnalysis, { params: { id: duel.id }, signal: client.signal }));
  await eventually(() => expect(held.outcome).toBeDefined());
  const second = server.visitor.analysis(duel.id);
  client.abort(new Error('gone'));
  expect([await first, await second]).toEqual(['gone', expect.objectContaining({ steps: expect.any(Array) })]);
});

it('stops without waiting for a connection that has sent nothing, as `fetch` leaves after an abort', async () => {
  const accepted = once(server.app.getHttpServer(), 'connection');
  const unused = connect(Number(new URL(server.url).port), '127.0.0.1');
  await accepted;
  stopped = server.stop();
  expect(await once(unused.resume(), 'close')).toEqual([false]);
});
