import { configOf, testGame } from '../support/config';
import { DESIGNER_TOKEN } from '../support/api';
import { eventually } from '../support/eventually';
import { startTestServer, type TestServer } from '../support/server';
import { simulate } from '../support/tuning';

const PLAYERS = 60;
let server: TestServer;

async function ask(method: string, path: string, body?: object) {
  const url = `${path}${path.includes('?') ? '&' : '?'}population=simulated`;
  const answer = await server.http(method, url, { token: DESIGNER_TOKEN, body });
  expect(answer.status < 300 ? 'ok' : answer.body).toBe('ok');
  return answer.body;
}
const get = (path: string) => ask('GET', path);

async function replaysOf(game: string, slice = '') {
  const ids = [];
  for (let cursor = ''; cursor !== null;) {
    const query = new URLSearchParams({ game, limit: '100', ...(slice && { slice }), ...(cursor && { cursor }) });
    const { items, next } = await get(`/matches?${query}`);
    ids.push(...items.map(({ id }: any) => id));
    cursor = next;
  }
  return Promise.all(ids.map((id): Promise<any> => server.designer.replay(id)));
}

beforeAll(async () => {
  server = await startTestServer({ config: configOf(testGame('lights.ts'), testGame('dice.ts')) });
  await simulate(server.designer, { game: 'lights', players: PLAYERS, level: '4' });
  await simulate(server.designer, { game: 'dice', players: PLAYERS, level: '1' });
  await eventually(async () => expect((await get('/analytics/dice/par?level=1')).players).toBe(PLAYERS), 30_000);
}, 180_000);
afterAll(() => server.stop());

it("sweeps a bonus's threshold to the shares that the matches' own facts give", async () => {
  const matches = await replaysOf('lights');
  const best = matches.map(({ steps }) => {
    // An undo takes a move's facts back with it.
    const standing: number[] = [];
    for (const event of steps.flatMap(({ events }: any) => events)) {
      if (event.type === 'Pressed') standing.push(event.switchedOff);
      if (event.type === 'MoveUndone') standing.pop();
    }
    return Math.max(0, ...standing);
  });
  const { curve } = await get('/analytics/lights/threshold?rule=sweepMinimum');
  expect(curve.map(({ threshold, value }: any) => [threshold, value])).toEqual(
    [1, 2, 3, 4, 5].map((least) => [least, best.filter((most) => most >= least).length / best.length]),
  );
  expect(new Set(curve.map(({ value }: any) => value)).size).toBeGreaterThan(1);
});

it('leads from the attention list through replays and a preview to a par whose prediction is checked', async () => {
  const { items } = await get('/analytics/lights/attention?target=0.8');
  const concern = items.find(({ kind }: any) => kind === 'par');
  expect(concern).toMatchObject({ level: '4', currentPar: 4 });

  const { bars } = (await get('/analytics/lights/levels/4')).charts[0];
  const behind = await replaysOf('lights', bars[0].slice);
  expect(behind.map(({ steps }) => steps.at(-1).view.moves)).toEqual(Array(bars[0].value).fill(4));

  const changes = { par: { 4: concern.par } };
  const [predicted] = (await ask('POST', '/rules/lights/preview', { changes })).figures;
  expect(predicted).toMatchObject({
    exact: true,
    before: { value: concern.value },
    after: { value: concern.expected },
  });

  await ask('POST', '/rules/lights', { baseVersion: 1, changes, population: 'simulated' });
  await simulate(server.designer, { game: 'lights', players: 30, level: '4', days: 1 });
  await eventually(async () => {
    const [figure] = (await get('/rules/lights/history')).items[0].prediction.figures;
    expect(figure).toMatchObject({ after: { value: concern.expected }, observed: { n: 30 } });
    expect(figure.observed.value).toBeGreaterThan(concern.value);
  });
}, 60_000);

it('recommends a first par for a level that has none, where every solve has earned three stars', async () => {
  const advice = await get('/analytics/dice/par?level=1');
  expect(advice).toMatchObject({ verdict: 'change', optimum: null, currentPar: 0, current: advice.solved });

  const { bars } = (await get('/analytics/dice/levels/1')).charts[0];
  expect(bars[0]).toMatchObject({ label: String(advice.curve[0].par) });
  expect(bars[0].value).toBeGreaterThan(0);

  const [predicted] = (await ask('POST', '/rules/dice/preview', { changes: { par: { 1: advice.par } } })).figures;
  expect(predicted).toMatchObject({ before: { value: advice.solved }, after: { value: advice.achieved } });
  const published = await ask('POST', '/rules/dice', { baseVersion: 1, changes: { par: { 1: advice.par } } });
  expect(published.version).toBe(2);
  expect(await get('/analytics/dice/par?level=1')).toMatchObject({ verdict: 'keep', currentPar: advice.par });
});
