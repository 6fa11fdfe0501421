import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as routes from '#protocol/routes';
import { openStore } from '../../apps/server/src/store/open-store';
import { DESIGNER_TOKEN } from '../support/api';
import { appendTo } from '../support/appends';
import { project } from '../support/config';
import { eventually } from '../support/eventually';
import { kibitz, spawnServer, type SpawnedServer } from '../support/process';
import { addsEachOnce, agreesWithAModel, csvOf, reportedApi, reportedGames } from '../support/reported';

const GAMES = [
  'match3',
  'bare',
  'partly',
  'repeats',
  'order',
  'posts',
  'model',
  'racing',
  'private',
  'faults',
  'odd',
  'wide',
  'columns',
  'interval',
];
const studio = project([
  ...reportedGames(...GAMES),
  { id: 'listed', reported: true, levels: ['b', 10, 'a'] },
  'collapse',
]);
const token = DESIGNER_TOKEN;

let server: SpawnedServer;
const game = (id: string) => reportedApi(server, id);
const refusal = (code: string, words = '') => ({ code, message: expect.stringContaining(words) });

beforeAll(async () => (server = await spawnServer({ config: studio.config, data: studio.data })));
afterAll(() => server.stop());

describe('a reported game with every field', () => {
  const params = { game: 'match3' };
  // At level 2, 80 of 100 win at first, in 10 to 89 moves. At level 10 only 10 do, and the others then win.
  const rows = Array.from({ length: 100 }, (_, n) => {
    const day = `2026-03-0${n < 40 ? 1 : 2}`;
    return [
      [`u${n}`, 10, n < 10, `${day} 11:00:00 UTC`, 30, 60],
      ...(n < 10 ? [] : [[`u${n}`, 10, true, `${day} 12:00:00 UTC`, 25, 60]]),
      [`u${n}`, 2, n < 80, `${day} 10:00:00 UTC`, 10 + n, 20],
    ];
  }).flat();
  const level = (id: string) => server.designer.call(routes.getLevelAnalytics, { params: { ...params, id } });
  const advice = async () => (await server.designer.call(routes.listParAdvice, { params })).items;

  beforeAll(async () => {
    const summary = await game('match3').upload(csvOf(rows, 'player,level,won,time,moves,seconds'), { name: 'a.csv' });
    expect(summary).toMatchObject({ rows: 290, added: 290, duplicates: 0, players: 100, levels: 2, warnings: [] });
  });

  it('has difficulty, a funnel and spikes, in natural order', async () => {
    expect(await game('match3').difficulty()).toMatchObject({
      missingFields: [],
      items: [
        { level: '2', players: 100, difficulty: 0.2, cleared: 80, left: 20, medianSeconds: 20, spike: false },
        { level: '10', difficulty: 0.9, cleared: 100, attemptsPerSolve: 1.9, movesOverOptimum: 5, spike: true },
      ],
    });
    expect(await server.designer.call(routes.getAudience, { params })).toMatchObject({ human: 100, simulated: 0 });
  });

  it('is filtered by reported time and by population, and comes as CSV', async () => {
    expect((await game('match3').difficulty({ to: '2026-03-01' })).items[0]).toMatchObject({
      players: 40,
      difficulty: 0,
    });
    expect((await game('match3').difficulty({ population: 'simulated' })).items[0]).toMatchObject({ players: 0 });
    const csv = await server.designer.text(routes.getDifficulty, { params, query: { format: 'csv' } });
    expect(csv).toContain('\r\n2,2,,100,0,0.2,');
  });

  it('opens exactly the attempts behind each bar', async () => {
    const { charts } = await level('2');
    expect(charts[0]!.bars.slice(0, 2)).toMatchObject([{ label: '10–14' }, { label: '15–19' }]);
    for (const { bars } of charts) {
      expect(bars.reduce((sum, { value }) => sum + value!, 0)).toBe(100);
      for (const { slice, value } of bars) expect(await game('match3').attempts({ slice })).toHaveLength(value!);
    }
  });

  it('gives no interval below one attempt a solve', async () => {
    const { post, params } = game('interval');
    await post(...Array.from({ length: 20 }, (_, player) => ({ player, level: 1, won: player < 2 })));
    const { figures } = await server.designer.call(routes.getLevelAnalytics, { params: { ...params, id: '1' } });
    expect(figures.find(({ key }) => key === 'attemptsPerSolve')).toMatchObject({ value: 10, low: 1 });
  });

  it('lists attempts newest first, by pages, filters and samples', async () => {
    const query = { game: 'match3', limit: 200 };
    const first = await server.designer.call(routes.listMatches, { query });
    const all = [...first.items, ...(await game('match3').attempts({ cursor: first.next }))];
    expect(new Set(all.map(({ id }) => id)).size).toBe(290);
    const times = all.map(({ startedAt }) => startedAt);
    expect(times).toEqual(times.toSorted().reverse());
    expect(await game('match3').attempts({ level: '2', outcome: 'failed' })).toHaveLength(20);
    expect(await game('match3').attempts({ player: all[0].players[0].id })).toHaveLength(3);
    expect(await game('match3').attempts({ status: 'playing' })).toEqual([]);
    const drawn = (sample: number) => game('match3').attempts({ sample, limit: 10 });
    expect(await drawn(1)).toEqual(await drawn(1));
    expect(await drawn(1)).not.toEqual(await drawn(2));
  });

  it("shows an attempt to the designer alone, under the studio's id, with nothing to play", async () => {
    const [attempt] = await game('match3').attempts({ slice: 'first:level=2&board=&group=solved&maxMoves=10' });
    const view = { level: '2', won: true, time: '2026-03-01T10:00:00.000Z', moves: 10, seconds: 20 };
    expect(attempt).toMatchObject({ mode: 'reported', outcome: 'solved', players: [{ name: 'u0' }], view });
    expect(await server.designer.match(attempt.id)).toEqual(attempt);
    expect((await server.designer.replay(attempt.id)).steps).toMatchObject([{ seq: 0, view }]);

    const player: any = await server.player();
    await expect(player.match(attempt.id)).rejects.toMatchObject(refusal('designer-only'));
    await expect(player.replay(attempt.id)).rejects.toMatchObject(refusal('designer-only'));
    expect((await player.call(routes.listMatches, { query: params })).items).toEqual([]);
    await expect(player.start('match3')).rejects.toMatchObject(refusal('played-elsewhere'));
    await expect(player.send(attempt, { type: 'undo' })).rejects.toMatchObject(refusal('played-elsewhere'));
    await expect(server.designer.match('match3.reported.0000000.00')).rejects.toMatchObject(refusal('match-not-found'));
  });

  it("recommends pars, and says what to change once it is told today's", async () => {
    const concerns = async () => (await server.designer.call(routes.getAttention, { params })).items;
    expect(await advice()).toMatchObject([
      { level: '2', verdict: 'change', par: 59, achieved: 0.5, optimum: 10, currentPar: 0, current: null },
      { level: '10', verdict: 'unreachable', par: null, optimum: 25 },
    ]);
    expect((await concerns()).map(({ kind }) => kind)).toEqual(['spike', 'unreachable']);

    const body = Buffer.from('Level;Par\r\n2;19\r\nunplayed;5\r\n');
    const changes = await server.designer.call(routes.readParsFile, { params, body });
    await server.designer.call(routes.publishRules, { params, body: { baseVersion: 1, changes } });
    expect((await advice())[0]).toMatchObject({ verdict: 'change', par: 59, currentPar: 19, current: 0.1 });
    expect(await concerns()).toContainEqual(expect.objectContaining({ kind: 'par', level: '2', par: 59 }));

    const download = await server.designer.text(routes.listParAdvice, { params, query: { format: 'csv' } });
    const recommended = await server.designer.call(routes.readParsFile, { params, body: Buffer.from(download) });
    const preview = await server.designer.call(routes.previewRules, { params, body: { changes: recommended } });
    expect(preview).toMatchObject({ changedMatches: 40, figures: [{ before: { value: 0.1 }, after: { value: 0.5 } }] });
    expect(preview.changed).toHaveLength(40);
    await server.designer.call(routes.publishRules, { params, body: { baseVersion: 2, changes: recommended } });
    expect((await advice())[0]).toMatchObject({ verdict: 'keep', currentPar: 59 });
  });
});

describe('fields that were not reported', () => {
  it('are named by the figures that need them', async () => {
    const { params, upload, difficulty } = game('bare');
    await upload(
      csvOf(
        Array.from({ length: 40 }, (_, n) => [n, 'a', n % 4 > 0]),
        'player,level,won',
      ),
    );
    expect(await difficulty()).toMatchObject({
      missingFields: ['time', 'moves', 'seconds'],
      items: [{ difficulty: 0.25, medianSeconds: null, movesOverOptimum: null }],
    });
    expect((await difficulty({ to: '2999-01-01' })).items[0]).toMatchObject({ players: 0 });
    const { figures, charts } = await server.designer.call(routes.getLevelAnalytics, {
      params: { ...params, id: 'a' },
    });
    expect([...figures, ...charts].flatMap(({ key, missing }) => (missing ? `${key}: ${missing}` : []))).toEqual([
      'medianSeconds: seconds',
      'movesOverOptimum: moves',
      'moves: moves',
      'time: seconds',
    ]);
    expect((await server.designer.call(routes.listParAdvice, { params })).items).toMatchObject([
      { missing: 'moves', par: null },
    ]);
  });

  it('do not make a level look harder where only some attempts lack them', async () => {
    const { params, upload } = game('partly');
    const rows = Array.from({ length: 200 }, (_, n) => [n, 'a', n % 4 > 0, n < 100 ? 7 : '']);
    await upload(csvOf(rows, 'player,level,won,moves'));
    expect((await server.designer.call(routes.listParAdvice, { params })).items).toMatchObject([
      { par: 7, achieved: 0.75, players: 100 },
    ]);
  });
});

it('keeps the order of levels that the configuration gives, and puts others after them', async () => {
  await game('listed').post(...['x10', 'a', 'x9', 10].map((level) => ({ player: 1, level, won: true })));
  expect((await game('listed').difficulty()).items.map(({ level }) => level)).toEqual(['b', '10', 'a', 'x9', 'x10']);
});

it('keeps any name of a level as text', async () => {
  const names = ['=1+1', 'a/b?c#d', '<b>é</b>', "x' or 1=1 --", '💥'.repeat(100)];
  const { params, post, attempts } = game('odd');
  await post(...names.map((level) => ({ player: level, level, won: true, moves: 0 })));
  for (const id of names) {
    const { summary } = await server.designer.call(routes.getLevelAnalytics, { params: { ...params, id } });
    expect(await attempts({ slice: summary.slice })).toMatchObject([{ level: id, players: [{ name: id }] }]);
  }
  const changes = { pars: Object.fromEntries(names.map((name) => [name, 3])) };
  await server.designer.call(routes.publishRules, { params, body: { baseVersion: 1, changes } });
  const { items } = await server.designer.call(routes.listParAdvice, { params });
  expect(items.map(({ currentPar }) => currentPar)).toEqual(names.map(() => 3));
});

it('takes pars for thousands of levels at once', async () => {
  const { params, post } = game('wide');
  const levels = Array.from({ length: 5000 }, (_, n) => `A level with a name of some length, ${n}`);
  await post(...levels.map((level) => ({ player: 1, level, won: true, moves: 4 })));
  const changes = { pars: Object.fromEntries(levels.map((level) => [level, 3])) };
  const preview = await server.designer.call(routes.previewRules, { params, body: { changes } });
  expect(preview).toMatchObject({ changedMatches: 5000 });
  await server.designer.call(routes.publishRules, { params, body: { baseVersion: 1, changes } });
  expect((await server.designer.call(routes.listParAdvice, { params })).items[4999]).toMatchObject({ currentPar: 3 });
});

describe('repeats', () => {
  it('add only what is new, count identical rows, and can be withdrawn and made again', async () => {
    const { upload, withdraw, ingests, attempts } = game('repeats');
    const [row, other] = [
      ['a', 1, 'no', 1_700_000_000],
      ['b', 1, 'yes', 1_700_000_000],
    ];
    expect(await upload(csvOf([row, row]), { dryRun: true })).toMatchObject({ id: null, added: 2 });
    const first = await upload(csvOf([row, row]), { name: 'monday.csv' });
    expect(first).toMatchObject({ added: 2, duplicates: 0 });
    const respelled = 'Won;Player;Level;Time\nFALSE;a;1;2023-11-14T22:13:20Z\n0;a;1;1.7e12\n';
    expect(await upload(respelled)).toMatchObject({ id: null, added: 0, duplicates: 2 });
    expect(await upload(csvOf([row, other, row, row]))).toMatchObject({ added: 2, duplicates: 2 });

    for (let time = 0; time < 2; time++)
      expect(await withdraw(first.id)).toMatchObject({ state: 'withdrawn', added: 2 });
    await expect(withdraw('nothing')).rejects.toMatchObject(refusal('ingest-not-found'));
    expect(await attempts()).toHaveLength(2);
    expect(await upload(csvOf([row, row]))).toMatchObject({ added: 2 });
    expect(await ingests()).toMatchObject([
      { state: 'finished', added: 2 },
      { state: 'finished', added: 2, rows: 4 },
      { id: first.id, file: 'monday.csv', state: 'withdrawn' },
    ]);
  });

  it('go by the id where there is one, and a post with neither id nor time is always added', async () => {
    const { post, upload, ingests } = game('posts');
    const result = { player: 'a', level: 1, won: true };
    expect(await post({ ...result, id: 7 }, { ...result, id: '7', player: 'b' })).toEqual({ added: 1, duplicates: 1 });
    expect(await upload(csvOf([['c', 2, 0, 7]], 'player,level,won,id'))).toMatchObject({ added: 0 });
    for (let time = 0; time < 2; time++) expect(await post(result, result)).toEqual({ added: 2, duplicates: 0 });
    const counter = await upload(
      csvOf(
        [
          ['c', 2, 0, 1],
          ['d', 2, 0, 1],
        ],
        'player,level,won,id',
      ),
      { dryRun: true },
    );
    expect(counter).toMatchObject({ added: 1, warnings: [expect.stringContaining('1 row had the id of a row above')] });
    const timed = { ...result, time: '2026-01-01T00:00:00Z' };
    expect([await post(timed), await post(timed, timed), await post()]).toMatchObject(
      [1, 1, 0].map((added) => ({ added })),
    );
    expect([(await ingests({ source: 'post' })).length, await ingests({ source: 'file' })]).toEqual([5, []]);
  });

  it('leave the earliest attempt first, and otherwise the order of the file', async () => {
    const { upload, difficulty } = game('order');
    const [early, late] = ['2026-01-01', '2026-02-01'];
    const winsFirst = {
      'older, sent later': [[0, late]],
      'equal times': [
        [1, late],
        [0, late],
      ],
      'no times': [
        [1, ''],
        [0, ''],
      ],
      'no time, then one': [
        [1, ''],
        [0, early],
      ],
      'a time, then none': [
        [1, late],
        [0, ''],
      ],
      'out of order': [
        [0, late],
        [1, early],
      ],
    };
    await upload(
      csvOf(Object.entries(winsFirst).flatMap(([name, rows]) => rows.map((row) => ['a', `"${name}"`, ...row]))),
    );
    await upload(
      csvOf([
        ['a', '"older, sent later"', 1, early],
        ['a', 'equal times', 'lose', late],
        ['a', 'equal times', 0, late],
      ]),
    );
    const { items } = await difficulty();
    expect(items.map(({ level, difficulty }) => [level, difficulty])).toEqual(
      Object.keys(winsFirst)
        .sort()
        .map((name) => [name, 0]),
    );
  });

  it('are warned of where a column was passed over, and then taken', async () => {
    const { upload, ingests } = game('columns');
    const file = csvOf(
      [
        ['a', 1, 1, '2026-01-02'],
        ['b', 1, 0, ''],
      ],
      'player,level,won,timestamp',
    );
    expect((await upload(file, { time: '-', dryRun: true })).warnings).toEqual([]);
    const first = await upload(file);
    expect(first.warnings).toEqual([expect.stringMatching(/order of the rows.*--column time=timestamp/)]);
    expect(await ingests()).toMatchObject([{ id: first.id, state: 'finished' }]);
    expect(await upload(file, { time: 'timestamp' })).toMatchObject({
      added: 1,
      warnings: [expect.stringContaining(`ingest ${first.id}`)],
    });
  });

  it('and withdrawals agree with a plain model', () => agreesWithAModel([server], 'model', 15));

  it('that are sent at once are added once', () => addsEachOnce([server], 'racing'));
});

it("keeps a studio's ids out of the log, and forgets one for good", async () => {
  const { upload, post, attempts, difficulty } = game('private');
  const file = csvOf([
    ['leaver@example.com', 1, 1, '2026-01-01'],
    ['stayer@example.com', 1, 0, '2026-01-02'],
  ]);
  await upload(file);
  await post({ player: 'stayer@example.com', level: 2, won: 1, time: '2026-01-03', id: 'stayer@example.com/1' });
  const filesWith = (text: string) =>
    readdirSync(studio.data).filter((name) => readFileSync(join(studio.data, name)).includes(text));
  expect(filesWith('@example.com').filter((name) => !name.startsWith('accounts.db'))).toEqual([]);
  expect(filesWith('leaver@')).not.toEqual([]);

  const body = { ids: ['leaver@example.com', 'nobody'] };
  expect(await server.designer.call(routes.eraseOutsideIds, { body })).toEqual({ erased: 1 });
  expect(await upload(file)).toMatchObject({ added: 0, duplicates: 1, erased: 1 });
  expect(filesWith('leaver@')).toEqual([]);
  expect((await attempts({ level: '1' })).map(({ players }) => players[0].name)).toEqual([
    'stayer@example.com',
    'Anonymous',
  ]);

  expect(await post({ player: 'leaver@example.com', level: 1, won: 1 })).toMatchObject({ added: 1 });
  expect(await upload(file)).toMatchObject({ added: 0, erased: 1 });
  expect((await difficulty()).items[0]).toMatchObject({ players: 3 });
});

describe('bad input', () => {
  const result = { player: 'a', level: 1, won: true };
  const postAs = (id: string, body: unknown, as: string | null = token) =>
    server.http('POST', `/results/${id}`, { token: as, body });

  it('stores nothing, unless bad rows are to be skipped', async () => {
    const { upload, post, ingests, params } = game('faults');
    const file = csvOf([
      ['a', 1, 'yes', ''],
      ['b', 1, 'perhaps', ''],
    ]);
    await expect(upload(file, { name: 'f.csv' })).rejects.toMatchObject(refusal('bad-rows', 'Line 3, column "won"'));
    await expect(upload(csvOf([['a', 1, 1, '03/04/2026']]), { skipBadRows: true })).rejects.toMatchObject(
      refusal('ambiguous-date', '--date-order'),
    );
    await expect(post(result, { ...result, won: 'perhaps' })).rejects.toMatchObject(
      refusal('invalid-body', 'results[1].won'),
    );
    await expect(post({ ...result, score: 3 })).rejects.toMatchObject(refusal('invalid-body', 'score'));
    const manyLevels = csvOf(Array.from({ length: 10_001 }, (_, level) => ['a', level, 1, '']));
    await expect(upload(manyLevels)).rejects.toMatchObject(refusal('too-many-levels'));
    expect(await ingests()).toEqual([]);

    const query = { skipBadRows: true };
    expect(await server.designer.call(routes.ingestFile, { params, query, body: gzipSync(file) })).toMatchObject({
      added: 1,
      skipped: 1,
      badRows: [{ line: 3, column: 'won' }],
    });
  });

  it('is refused from a stranger, for another kind of game, and past the limit', async () => {
    const answers = [
      await postAs('faults', { results: [result] }, null),
      await postAs('faults', { results: [result] }, (await server.player()).token),
      await postAs('collapse', { results: [result] }),
      await postAs('nothing', { results: [result] }),
      await postAs('faults', { results: Array(10_001).fill(result) }),
      await postAs('faults', { results: [result], more: 1 }),
      await server.http('POST', '/results/faults/ingests', { token }),
    ];
    expect(answers.map(({ status, body }) => `${status} ${body.code}`)).toEqual([
      '401 token-required',
      '403 designer-only',
      '400 not-reported',
      '404 unknown-game',
      '413 too-large',
      '400 unknown-field',
      '400 invalid-body',
    ]);
  });
});

it('goes on past an append that it cannot read', async () => {
  const { data, config } = project(reportedGames('garbled'));
  const log = await openStore({ data });
  await log.append(appendTo('reported-garbled', 0, 2));
  await log.close();
  const other = await spawnServer({ config, data });
  try {
    const { post, difficulty } = reportedApi(other, 'garbled');
    await post({ player: 1, level: 1, won: true });
    expect((await difficulty()).items).toMatchObject([{ players: 1 }]);
    await eventually(() => expect(other.everLogged()).toContain('could not be projected'));
  } finally {
    await other.stop();
  }
});

it('comes back whole from a rebuild, and from an export', async () => {
  const figuresOn = (on: SpawnedServer) =>
    Promise.all(
      GAMES.map(async (id) => [(await reportedApi(on, id).difficulty()).items, await reportedApi(on, id).attempts()]),
    );
  const figures = await figuresOn(server);
  const run = async (...words: string[]) =>
    expect(await kibitz(words, { cwd: studio.folder })).toMatchObject({ code: 0 });
  await run('verify');
  await run('export', 'all.jsonl');
  await run('import', 'all.jsonl', '--data', 'restored');
  await run('rebuild', '--data', 'restored');
  const restored = await spawnServer({ config: studio.config, data: join(studio.folder, 'restored') });
  try {
    expect(await figuresOn(restored)).toEqual(figures);
    const old = csvOf([
      ['leaver@example.com', 1, 1, '2026-01-01'],
      ['stayer@example.com', 1, 0, '2026-01-02'],
    ]);
    expect(await reportedApi(restored, 'private').upload(old)).toMatchObject({ added: 0, duplicates: 1, erased: 1 });
  } finally {
    await restored.stop();
  }
});
