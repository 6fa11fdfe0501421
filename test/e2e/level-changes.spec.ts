import { parse } from 'csv-parse/sync';
import { DAY } from '#game/time';
import { DESIGNER_TOKEN } from '../support/api';
import { ManualClock } from '../support/clock';
import { drawnLevel, PAIRS, solvePairs } from '../support/collapse-play';
import { eventually } from '../support/eventually';
import { startTestServer, type TestServer } from '../support/server';
import { answersOf } from '../support/wordplay-api';

let server: TestServer;
const clock = new ManualClock();

beforeAll(async () => {
  server = await startTestServer({ clock });
});
afterAll(() => server.stop());

const ask = async (method: string, path: string, body?: unknown) =>
  (await server.http(method, path, { token: DESIGNER_TOKEN, body })).body;
const get = (path: string) => ask('GET', path);
const parOf = async (id: string) => (await get(`/levels/collapse/${id}`)).par;
const upload = (id: string, par: number, query = '', rows = PAIRS) =>
  ask('POST', `/levels/collapse${query}`, drawnLevel(id, par, rows));
const tune = async (changes: object, more: object = {}) =>
  ask('POST', '/rules/collapse', { baseVersion: (await get('/rules/collapse')).version, changes, ...more });
const entry = async (version: number) => (await get(`/rules/collapse/history?cursor=${version}&limit=1`)).items[0];
const newestChange = async (game = 'collapse') => (await get(`/level-changes/${game}`)).items[0];
const rollBack = (number: number, game = 'collapse') => ask('POST', `/level-changes/${game}/${number}/rollback`);

describe('a par tuned from 6 to 7', () => {
  let version: number;
  let told: object;
  const story = async () => {
    const { inForce, prediction } = await entry(version);
    return { inForce, prediction };
  };

  beforeAll(async () => {
    await upload('w1_01', 6);
    await solvePairs(await server.player(), 'w1_01', 7);
    ({ version } = await tune({ par: { w1_01: 7 } }));
    await solvePairs(await server.player(), 'w1_01', 7);
    await eventually(async () =>
      expect((await story()).prediction.figures[0].observed).toMatchObject({ value: 1, n: 1 }),
    );
    told = await story();
    expect(told).toMatchObject({ inForce: [{ rule: ['par', 'w1_01'], before: 6, after: 7 }] });
  });

  it('stays when its file says 9, and the upload says so', async () => {
    const conflicts = [{ name: 'Par of w1_01', tuned: 7, file: 9, applies: 'tuned' }];
    expect((await upload('w1_01', 9, '/check')).conflicts).toEqual(conflicts);
    const answer = await upload('w1_01', 9);
    expect(answer.conflicts).toEqual(conflicts);
    expect(answer.report).toContain("Par of w1_01: players keep the tuned 7, not the file's 9.");
    expect(await parOf('w1_01')).toBe(7);
    expect(await story()).toEqual(told);
    expect((await entry(version)).levelChanges.items).toMatchObject([
      { kind: 'upload', state: 'in-force', levels: [{ id: 'w1_01', differences: ["file's par from 6 to 9"] }] },
    ]);
  });

  it("gives way to the file's when that is preferred, and comes back with a rollback", async () => {
    expect((await upload('w1_01', 8, '?prefer=file')).conflicts).toMatchObject([{ applies: 'file' }]);
    expect(await parOf('w1_01')).toBe(8);
    expect((await entry(version + 1)).inForce).toEqual([{ rule: ['par', 'w1_01'], before: 7, after: 8 }]);
    await tune({ twoStarSlack: 4 });

    const { number } = await newestChange();
    expect((await rollBack(number)).levels).toEqual(['w1_01']);
    expect((await get('/rules/collapse')).rules).toMatchObject({ par: { w1_01: 7 }, twoStarSlack: 4 });
    expect((await get('/level-changes/collapse?limit=2')).items).toMatchObject([
      { kind: 'rollback', rolledBack: number },
      { number, state: 'undone' },
    ]);
    expect((await rollBack(number)).levels).toEqual([]);
    expect(await story()).toEqual(told);
  });

  it('keeps its entry and its observed result when the board is replaced', async () => {
    const { report } = await upload('w1_01', 9, '', PAIRS.slice(1));
    expect(report).toContain('w1_01 plays differently now, so its tuned par of 7 gives way to 9.');
    expect(await story()).toEqual(told);
    const { number } = await newestChange();
    expect(await rollBack(number - 1)).toMatchObject({ status: 409, code: 'changed-since' });
    await rollBack(number);
    expect(await get('/levels/collapse/w1_01')).toMatchObject({ par: 7, grid: { height: 6 } });
  });
});

it('an upload sent twice is stored once', async () => {
  await upload('w1_11', 6);
  const first = await newestChange();
  expect((await upload('w1_11', 6)).levels).toEqual(['w1_11']);
  expect(await newestChange()).toEqual(first);
  await rollBack(first.number);
  expect(await get('/levels/collapse/w1_11')).toMatchObject({ status: 404, detail: 'Level w1_11 has been withdrawn.' });
});

it('a level cannot come back to a place that another has taken', async () => {
  const { number } = await newestChange();
  await ask('POST', '/levels/collapse', drawnLevel('w1_11', 6, PAIRS, { id: 'other' }));
  expect(await rollBack(number)).toMatchObject({ status: 409, code: 'place-taken' });
  await ask('DELETE', '/levels/collapse/other');
});

it('a withdrawn level leaves play, with its attempt in hand, its stars and its replays kept', async () => {
  const [solver, trier] = [await server.player(), await server.player()];
  const solved = await solvePairs(solver, 'w1_01', 6);
  const open = await trier.start('collapse', { level: 'w1_01' });
  expect((await ask('DELETE', '/levels/collapse/W1_01')).levels).toEqual(['w1_01']);
  expect((await ask('DELETE', '/levels/collapse/w1_01')).levels).toEqual([]);

  await expect(solver.start('collapse', { level: 'w1_01' })).rejects.toMatchObject({ code: 'level-not-found' });
  expect(await solver.career('collapse')).toMatchObject({
    stars: 3,
    levels: { 0: { id: 'w1_02', level: 2, open: true } },
  });
  expect((await trier.send(open, { type: 'push', x: 0, y: 0, direction: 'right' })).seq).toBe(1);
  expect((await solver.replay(solved.id)).steps).toHaveLength(7);
  expect((await tune({ twoStarSlack: 2 })).rules.par).toEqual({ w1_01: 7 });

  await rollBack((await newestChange()).number);
  expect(await parOf('w1_01')).toBe(7);
});

it('a gate comes down to the stars that are left, and the withdrawal says so', async () => {
  const reports = [];
  for (const id of ['05', '06', '07', '08', '09', '10'])
    reports.push((await ask('DELETE', `/levels/collapse/w1_${id}`)).report);
  expect(reports.flat()).toEqual(['World 2 now opens at 12 stars: no more are left before it.']);
  expect((await (await server.player()).career('collapse')).worlds[1].unlockStars).toBe(12);
  expect((await newestChange()).inForce).toEqual([{ rule: ['unlockStars', '2'], before: 15, after: 12 }]);
  expect((await entry((await tune({ unlockStars: { 2: 12 } })).version)).inForce).toEqual([]);
});

it.each([
  '/levels/collapse/W1_02',
  '/levels/wordplay/007',
  '/analytics/collapse/levels/W1_02',
  '/analytics/collapse/levels/W1_02/moves',
  '/analytics/collapse/par?level=W1_02',
  '/analytics/wordplay/levels/007/words',
])('%s finds the level', async (path) => {
  expect((await server.http('GET', path, { token: DESIGNER_TOKEN })).status).toBe(200);
});

it('an id in capitals starts a match, lists it, and sets and clears its par', async () => {
  const player = await server.player();
  const { id } = await player.start('collapse', { level: 'W1_01' });
  await eventually(async () =>
    expect((await get(`/matches?level=W1_01&player=${player.id}`)).items).toMatchObject([{ id }]),
  );
  expect((await tune({ par: { W1_02: 5 } })).changes).toEqual({ par: { w1_02: 5 } });
  expect((await tune({ par: { W1_02: null } })).changes).toEqual({ par: { w1_02: null } });
  expect(await tune({ par: { W1_02: 5, w1_02: 6 } })).toMatchObject({
    status: 400,
    detail: expect.stringMatching(/twice/),
  });
});

describe('publishing rules', () => {
  it('again under the same commandId gets the first answer', async () => {
    const body = {
      baseVersion: (await get('/rules/collapse')).version,
      changes: { twoStarSlack: 5 },
      commandId: 'once',
    };
    const [first, second] = await Promise.all([1, 2].map(() => ask('POST', '/rules/collapse', body)));
    expect([first.version, second]).toEqual([body.baseVersion + 1, first]);
    await tune({ twoStarSlack: 1 });
    expect(await ask('POST', '/rules/collapse', body)).toEqual(first);
    expect(await tune({ twoStarSlack: 6 }, { commandId: 'once' })).toMatchObject({ code: 'command-id-reused' });
  });

  it('names a field that it ignores', async () => {
    const { warnings } = await tune({ twoStarSlack: 2 }, { effectiveAt: '2030-01-01' });
    expect(warnings).toEqual(['"effectiveAt" is no field of this request; it was ignored.']);
    expect((await get('/analytics/collapse/difficulty?since=2026-01-01')).warnings).toHaveLength(1);
    expect(await get('/level-changes/collapse?since=2026-01-01')).toMatchObject({ status: 400, code: 'unknown-field' });
  });

  it('predicts under the filter of the preview', async () => {
    clock.advance(DAY);
    await solvePairs(await server.player(), 'w1_01', 8);
    const [changes, filter] = [{ par: { w1_01: 8 } }, { population: 'human', from: '2026-01-16' }];
    const preview = () => ask('POST', '/rules/collapse/preview', { changes, ...filter });
    await eventually(async () => expect((await preview()).figures[0].after).toMatchObject({ value: 1, n: 1 }));
    const { version } = await tune(changes, filter);
    expect((await entry(version)).prediction).toMatchObject({
      ...filter,
      figures: { 0: { after: { value: 1, n: 1 } } },
    });
    const [row] = parse(await get('/rules/collapse/history?format=csv'), { columns: true, bom: true });
    expect(row).toMatchObject({ predictedFrom: '2026-01-16' });
  });
});

describe("WordPlay's daily", () => {
  const daily = async (timeZone: string) =>
    (await (await server.player(undefined, timeZone)).start('wordplay', { mode: 'daily' })).view;
  const ZONES = ['Etc/GMT+12', 'UTC', 'Pacific/Kiritimati'];
  const dailies = () => Promise.all(ZONES.map(async (zone) => (await daily(zone)).level));

  it('stays the same in every time zone when levels are published, until it is withdrawn', async () => {
    const before = await dailies();
    const model = await answersOf(server.designer, 1);
    const many = Array.from({ length: 3000 }, (_, index) => ({ ...model, id: 1000 + index }));
    expect((await ask('POST', '/levels/wordplay', many)).levels).toHaveLength(3000);
    expect(await dailies()).toEqual(before);

    await ask('DELETE', `/levels/wordplay/${before[1]}`);
    expect((await daily('UTC')).level).not.toBe(before[1]);
    clock.advance(3 * DAY);
    expect(Math.max(...(await dailies()))).toBeGreaterThanOrEqual(1000);
  });
});
