import { IDLE_ATTEMPT_MS } from '#game/time';
import { Workers } from '../../apps/server/src/workers/workers';
import { ManualClock } from '../support/clock';
import { drawnLevel, PAIRS } from '../support/collapse-play';
import { startDuel } from '../support/duel';
import { startTestServer, type TestServer } from '../support/server';

const clock = new ManualClock();
let server: TestServer;
beforeAll(async () => (server = await startTestServer({ clock })));
afterAll(() => server.stop());
afterEach(() => jest.restoreAllMocks());

async function finishedDuel() {
  const duel = await startDuel(server);
  await duel.move(3);
  await duel.red.send(duel, { type: 'resign' });
  return duel;
}

it.each([
  ['gzip, br', 'gzip'],
  ['GZIP', 'gzip'],
  ['identity', null],
  ['br', null],
  ['gzip;q=0', null],
])('answers a client that accepts %j with the encoding %j', async (accepted, encoding) => {
  const { id } = await finishedDuel();
  const { headers, body } = await server.http('GET', `/matches/${id}/analysis`, {
    headers: { 'accept-encoding': accepted },
  });
  expect(headers.get('content-encoding')).toBe(encoding);
  expect(headers.get('vary')).toContain('accept-encoding');
  expect(body.steps.map(({ seq }) => seq)).toEqual([0, 1, 2, 3, 4, 5]);
});

it('analyses a duel once for all who ask, and again when it gains a step', async () => {
  const duel = await finishedDuel();
  const run = jest.spyOn(server.app.get(Workers), 'run');
  const analysed = () => run.mock.calls.filter(([{ name }]) => name === 'analyseMatch').length;
  const ask = () => server.visitor.analysis(duel.id);

  const [first, ...others] = await Promise.all([ask(), ask(), ask()]);
  expect([...others, await ask()]).toEqual([first, first, first]);
  expect(analysed()).toBe(1);

  await duel.red.send(duel, { type: 'rematch' });
  expect((await ask()).steps).toHaveLength(first.steps.length + 1);
  expect(analysed()).toBe(2);
});

it("opens an idle attempt's analysis to the designer alone, and closes it when play resumes", async () => {
  const body = drawnLevel('w1_01', 6, PAIRS);
  await server.http('POST', '/levels/collapse', { token: server.designer.token, body });
  const player = await server.player();
  const match = await player.start('collapse', { level: 'w1_01' });
  const notFinished = { code: 'match-not-finished' };

  for (const row of [0, 1]) {
    await player.send(match, { type: 'push', x: 0, y: row, direction: 'right' });
    await expect(server.designer.analysis(match.id)).rejects.toMatchObject(notFinished);
    clock.advance(IDLE_ATTEMPT_MS);
    expect((await server.designer.analysis(match.id)).steps).toHaveLength(row + 2);
    await expect(player.analysis(match.id)).rejects.toMatchObject(notFinished);
  }
});

it('answers 404 for a well-formed id that no match has', async () => {
  const { id } = await finishedDuel();
  const unknown = id.slice(0, -2) + (id.at(-2) === 'A' ? 'B' : 'A') + id.at(-1);
  expect((await server.http('GET', `/matches/${unknown}/analysis`)).status).toBe(404);
});
