import * as api from '#protocol/routes';
import { eventually } from '../support/eventually';
import { startTestServer, type TestServer } from '../support/server';

let server: TestServer;
beforeEach(async () => (server = await startTestServer()));
afterEach(() => server.stop());

const trial = (players: number) =>
  server.designer.call(api.startSimulation, {
    body: { game: 'mineseeker', players, changes: { bombDeficit: 25 }, seed: 1 },
  });

it('tries candidate rules with intervals, and stores nothing', async () => {
  const { id } = await trial(12);
  const progress = () => server.designer.call(api.getSimulation, { params: { id } });
  await eventually(async () => expect((await progress()).status).toBe('finished'), 60_000);
  const { before, after } = (await progress()).result!;
  expect(before.bombsPerMatch!.low).toBeGreaterThan(0);
  expect(after.bombsPerMatch!.value).toBe(0);
  const { value, low, high } = after.starterWinsShare as any;
  expect(low < value && value < high).toBe(true);
  expect((await server.designer.call(api.listMatches)).items).toEqual([]);
});

it('refuses a fourth simulation at once', async () => {
  for (let started = 0; started < 3; started++) await trial(5000);
  const body = { game: 'mineseeker', players: 2 };
  const { token } = server.designer;
  expect((await server.http('POST', '/simulations', { token, body })).body.code).toBe('too-many-simulations');
});
