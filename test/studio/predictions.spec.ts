import { placeScore } from '#analytics/calibration';
import { checkLevels, getPredictions, publishLevels, rollBackLevels } from '#protocol/index';
import { levelAppends } from '../../apps/server/src/catalog/catalog-writer';
import { Projections } from '../../apps/server/src/projections/projections';
import { MAX_APPEND_BYTES } from '../../apps/server/src/store/event-store';
import { DESIGNER_TOKEN } from '../support/api';
import { project } from '../support/config';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';
import { countdown, take } from '../support/studio-games';

const [PLAYERS, PLAYED] = [30, 10];
const params = { game: 'countdown' };
// From 100, the solver stops at 98, so only the predictor asks what follows 99.
const THROWS_AT_99 = `legalMoves: ({ left }) => {
  if (left === 99) throw new Error('No such position.');
  return [1, 2].filter((by) => by <= left).map((by) => ({ type: 'take', by }));
}, solved: ({ left }) => left === 0 || left === 98`;
const studio = project(['./game.ts'], {
  'game.ts': countdown(THROWS_AT_99),
  'levels/levels.json': JSON.stringify(Array.from({ length: PLAYED + 1 }, (_, index) => ({ from: index + 1 }))),
});
let server: TestServer;

const start = () => startTestServer({ config: studio.config, data: studio.data });
const predictions = (query = {}) => server.designer.call(getPredictions, { params, query });
const rowOf = async (id: string) => (await predictions()).items.find(({ level }) => level === id);
const publish = (level: object) => server.designer.call(publishLevels, { params, body: JSON.stringify(level) });

/** Two more of them give up their first attempt at each level than at the one before. */
async function play(index: number) {
  const player = await server.player();
  for (let from = 1; from <= PLAYED; from++) {
    const begin = () => player.start('countdown', { level: String(from) });
    if (index < 2 * from) await player.send(await begin(), { type: 'quit' });
    const match = await begin();
    for (let left = from; left > 0; left -= 2) await player.send(match, take(Math.min(2, left)));
  }
}

beforeAll(async () => (server = await start()));
afterAll(() => server.stop());

it('gives scores for an upload, over the API and on the command line alike', async () => {
  const body = JSON.stringify([
    { id: 'long', from: 20 },
    { id: 'short', from: 3 },
    { id: 'throws', from: 100 },
  ]);
  const [long, short, ...others] = (await server.designer.call(checkLevels, { params, body })).predictions;
  expect([long.level, short.level, others]).toEqual(['long', 'short', []]);
  expect(long.score).toBeGreaterThan(short.score);

  studio.write('upload.json', body);
  const { stdout } = await kibitz(['levels', 'check', 'upload.json'], { cwd: studio.folder });
  expect(stdout).toContain(`long: predicted difficulty score ${long.score.toFixed(2)}, rank 2 of these 2`);
  expect(stdout).toMatch(/throws: no predicted difficulty, since the game threw. game.ts:\d+: No such position./);
});

it('gives only ranks before people have played, and stores only a score', async () => {
  await publish({ id: 'early', from: 15 });
  const { items, record, calibration, pending } = await predictions();
  expect([pending, calibration.fit, record.predictor.n]).toEqual([0, null, 0]);
  // Both take one move.
  expect([items[0].rank, items[1].rank].sort()).toEqual([1, 2]);
  expect(items[0]).toMatchObject({ level: '1', predicted: null, published: null, players: 0 });
  const early = items.at(-1);
  expect(early).toMatchObject({ level: 'early', rank: 12, published: { score: early.score, predicted: null } });
});

describe('once 30 people have played ten levels', () => {
  beforeAll(async () => {
    await Promise.all(Array.from({ length: PLAYERS }, (_, index) => play(index)));
    await server.app.get(Projections).caughtUp();
  }, 120_000);

  it('calibrates on them alone, and gives the record beside the baseline', async () => {
    const { items, record, calibration } = await predictions();
    expect(items.slice(0, PLAYED).map(({ difficulty }) => difficulty * PLAYERS)).toEqual(
      Array.from({ length: PLAYED }, (_, index) => expect.closeTo(2 * (index + 1))),
    );
    expect(record.predictor.value).toBeGreaterThan(0.9);
    // Optima come in equal pairs: 1, 1, 2, 2 and so on.
    expect(record.baseline).toMatchObject({ n: PLAYED, value: expect.closeTo(Math.sqrt(80 / 82.5), 10) });
    const { score, rank, predicted, predictedLow, predictedHigh } = items[PLAYED];
    const difficulty = { value: predicted, low: predictedLow, high: predictedHigh };
    expect(placeScore(calibration, score)).toEqual({ rank, difficulty });
    expect(predicted).toBeGreaterThan(0.5);
    expect((await predictions({ population: 'simulated' })).calibration).toMatchObject({ played: 0, fit: null });
  });

  it('stores a calibrated prediction with a new layout, and keeps it through a new title, a rollback and a restart', async () => {
    await publish({ id: 'late', from: 5 });
    const { published, score, predicted, predictedLow, predictedHigh } = await rowOf('late');
    expect(published).toEqual({ at: expect.any(String), score, predicted, predictedLow, predictedHigh });
    expect(predictedLow < 10 / PLAYERS && 10 / PLAYERS < predictedHigh).toBe(true);

    await publish({ id: 'late', from: 5, title: 'Renamed' });
    await publish({ id: '2', from: 2, title: 'Played already' });
    expect((await rowOf('2')).published).toBeNull();
    await publish({ id: 'late', from: 14 });
    expect((await rowOf('late')).published.score).toBeGreaterThan(score);
    await server.designer.call(rollBackLevels, { params: { ...params, number: '5' } });
    await server.stop();
    server = await start();
    expect(await rowOf('late')).toMatchObject({ title: 'Renamed', published });
  });

  it('exports a row for each level', async () => {
    const response = await fetch(`${server.url}/api/v1/analytics/countdown/predictions?format=csv`, {
      headers: { authorization: `Bearer ${DESIGNER_TOKEN}` },
    });
    const [header, ...rows] = (await response.text()).trim().split('\r\n');
    const late = rows.find((row) => row.startsWith('late,')).split(',');
    const { published } = await rowOf('late');
    expect(Number(late[header.split(',').indexOf('publishedPredicted')])).toBe(published.predicted);
    expect(rows).toHaveLength(PLAYED + 3);
  });

  it.each([
    ['fail', () => Promise.reject(new Error('Down.'))],
    ['hang', () => new Promise<never>(() => {})],
  ])('publishes with a score alone while the read models %s', async (id, read) => {
    const down = jest.spyOn(server.app.get(Projections), 'read').mockImplementation(read);
    await publish({ id, from: 6 }).finally(() => down.mockRestore());
    expect((await rowOf(id)).published).toMatchObject({ score: expect.any(Number), predicted: null });
  });
});

it('stages predictions with their levels, so that thousands fit the appends', () => {
  const levels = Array.from({ length: 8000 }, (_, index) => ({ id: String(index) }));
  const difficulty = { value: 1 / 3, low: 1 / 7, high: 2 / 3 };
  const predicted = levels.map(({ id }) => ({ level: id, board: 'b'.repeat(16), score: Math.PI, difficulty }));
  expect(JSON.stringify(predicted).length).toBeGreaterThan(MAX_APPEND_BYTES);
  const appends = levelAppends(levels, { kind: 'upload' }, [], predicted);
  expect(Math.max(...appends.map((events) => JSON.stringify(events).length))).toBeLessThan(MAX_APPEND_BYTES);
  expect(appends.flat().flatMap((event) => ('predictions' in event ? event.predictions : []))).toEqual(predicted);
});
