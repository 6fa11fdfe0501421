import { compareArms } from '#analytics/index';
import { DAY, MINUTE } from '#game/time';
import { Projections } from '../../apps/server/src/projections/projections';
import { EventStore } from '../../apps/server/src/store/event-store';
import type { TestPlayer } from '../support/api';
import { ManualClock } from '../support/clock';
import { drawnLevel, PAIRS, quit, solvePairs } from '../support/collapse-play';
import { project } from '../support/config';
import { startDuel } from '../support/duel';
import { designing } from '../support/experiments';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';
import { countdown, race, take } from '../support/studio-games';
import { simulate } from '../support/tuning';

const { config, data, folder } = project(
  ['collapse', 'mineseeker', 'wordplay', './countdown.ts', './race.ts', { id: 'far', title: 'Far', reported: true }],
  { 'countdown.ts': countdown(), 'race.ts': race(), 'levels/a.json': '{"from": 4}', 'levels/b.json': '{"from": 5}' },
);
const clock = new ManualClock();
let server: TestServer;
const { get, post, send, version, publish, start } = designing(() => server);

const boot = async () => (server = await startTestServer({ config, data, clock }));
const settled = async (path: string) =>
  server.app
    .get(Projections)
    .caughtUp()
    .then(() => get(path));
const newPlayers = (count: number) => Promise.all(Array.from({ length: count }, () => server.player()));
const again = ({ token }: TestPlayer) => server.client(token);
const listed = async (game: string, slice: string, more = '') =>
  (await get(`/matches?game=${game}&population=human&limit=200&slice=${encodeURIComponent(slice)}${more}`)).items;

beforeAll(boot);
afterAll(() => server.stop());

describe('an experiment on a par', () => {
  const path = '/experiments/collapse/1';
  const inArm: TestPlayer[][] = [[], []];
  let started: any;
  let base: number;
  let early: TestPlayer;
  let earlyMatch: any;

  beforeAll(async () => {
    await post('/levels/collapse', drawnLevel('w1_01', 6, PAIRS));
    base = await version('collapse');
    early = await server.player();
    await solvePairs(early, 'w1_01', 6);
    earlyMatch = await early.start('collapse', { level: 'w1_02' });
    started = await start('collapse', 'three-stars:w1_01', { changes: { par: { w1_01: 7 } } }, { commandId: 'go' });
  });

  it('gives each arm a version that can be read, and is never the current one or a base', async () => {
    expect(started).toMatchObject({ id: '1', status: 'running', unit: 'player', baseVersion: base });
    expect(started.arms).toMatchObject([
      { name: 'A', rulesVersion: base + 1, changes: {} },
      { name: 'B', rulesVersion: base + 2, inForce: [{ rule: ['par', 'w1_01'], before: 6, after: 7 }] },
    ]);
    expect(await get(`/rules/collapse?version=${base + 2}`)).toMatchObject({
      rules: { par: { w1_01: 7 } },
      changes: { par: { w1_01: 7 } },
      arm: { experiment: '1', name: 'B' },
    });
    expect(await version('collapse')).toBe(base);
    expect((await get('/rules/collapse/history')).items[0].version).toBe(base);
    expect(await publish('collapse', {}, { baseVersion: base + 2 })).toMatchObject({
      code: 'stale-base-version',
      detail: expect.stringContaining("an experiment's arm"),
    });
  });

  it('starts once, however often it is sent', async () => {
    const arm = { changes: { par: { w1_01: 7 } } };
    expect(await start('collapse', 'three-stars:w1_01', arm, { commandId: 'go' })).toEqual(started);
    expect((await start('collapse', 'retention-1', arm, { commandId: 'go' })).code).toBe('command-id-reused');
    expect(await start('collapse', 'retention-1', arm)).toMatchObject({ status: 409, code: 'experiment-running' });
  });

  it('enters nobody by a match that began before it', async () => {
    await early.send(earlyMatch, { type: 'quit' });
    expect((await early.match(earlyMatch.id)).rulesVersion).toBe(base);
    expect(await settled(path)).toMatchObject({ verdict: 'too-few-players', players: 0, winner: null });
  });

  it('shows each player the par of their arm, and finds the effect', async () => {
    for (const wave of [0, 1]) {
      clock.advance(10 * MINUTE);
      await Promise.all(
        (await newPlayers(70)).map(async (player, index) => {
          const offered = (await server.http('GET', '/levels/collapse/w1_01', { token: player.token })).body;
          const arm = offered.rulesVersion - base - 1;
          expect(offered.par).toBe(6 + arm);
          inArm[arm].push(player);
          // A tenth quit, and two tenths make the optimum. The rest take one move more.
          if (index % 10 === wave) return quit(player, 'w1_01');
          const match = await solvePairs(player, 'w1_01', index % 10 > 7 ? 6 : 7);
          expect(match.rulesVersion).toBe(offered.rulesVersion);
        }),
      );
    }
    const results = await settled(path);
    expect(results).toMatchObject({ verdict: 'better', winner: 'B', players: 140, counted: 140 });
    const tallies = [];
    for (const [index, arm] of results.arms.entries()) {
      const { items } = await get(`/matches?game=collapse&limit=200&rulesVersion=${arm.rulesVersion}`);
      const starred = items.filter(({ view }) => view.stars === 3).map(({ id }) => id);
      tallies.push({ successes: starred.length, trials: inArm[index].length });
      expect(arm).toMatchObject({ players: inArm[index].length, result: { value: starred.length / arm.players } });
      expect((await listed('collapse', arm.result.slice)).map(({ id }) => id).sort()).toEqual(starred.sort());
      for (const { n, slice } of arm.replays) expect(await listed('collapse', slice)).toHaveLength(n);
    }
    const { difference, low, high } = compareArms(tallies[0], tallies[1], { plannedPlayers: 100 });
    const expected = {
      difference: expect.closeTo(difference, 9),
      low: expect.closeTo(low, 9),
      high: expect.closeTo(high, 9),
    };
    expect(results.arms[1].against).toEqual(expected);
    expect(results.arms[1].timeline.at(-1)).toMatchObject({ players: 140, ...expected });
    expect(results.context.map(({ key }) => key)).toEqual(expect.arrayContaining(['clean-solve:w1_01', 'retention-7']));
    expect((await get(`${path}?format=csv`)).split('\r\n')[2]).toMatch(
      /^Result,Three stars at .*,B,.*,better,.*human,/,
    );
  });

  it('reads nothing from the log to decide a move in an arm', async () => {
    const [player] = inArm[1];
    const match = await player.start('collapse', { level: 'w1_01' });
    const reads = jest.spyOn(server.app.get(EventStore), 'readStream');
    await player.send(match, { type: 'quit' });
    expect(reads).not.toHaveBeenCalled();
    await player.match(match.id);
    expect(reads).toHaveBeenCalled();
    reads.mockRestore();
  });

  it('keeps arms apart in charts unless asked, and their lists agree', async () => {
    const [control, other] = inArm.map(({ length }) => length);
    for (const [asked, players] of [
      ['', 1 + control],
      ['&arms=all', 1 + control + other],
      [`&rulesVersion=${base + 2}`, other],
    ] as const) {
      const [first] = (await get(`/analytics/collapse/difficulty?population=human${asked}`)).items;
      expect([first.players, (await listed('collapse', first.slice, asked)).length]).toEqual([players, players]);
    }
    const stars = async (asked: string) =>
      (await get(`/analytics/collapse/bonuses${asked}`)).sections[0].charts.map(({ key }) => key);
    expect(await stars('')).toEqual([`stars:v${base}`]);
    expect(await stars('?versions=all')).toEqual([2, 1, 0].map((step) => `stars:v${base + step}`));
  });

  it('refuses what would disturb it, and lets other levels change', async () => {
    const refusals = [
      await publish('collapse', { twoStarSlack: 4 }),
      await publish('collapse', { twoStarSlack: 4 }, { startsAt: '2100-01-01T00:00:00Z' }),
      await post('/levels/collapse', drawnLevel('w1_01', 6, [...PAIRS].reverse())),
      await send('DELETE', '/levels/collapse/w1_01'),
    ];
    for (const refusal of refusals) {
      expect(refusal).toMatchObject({
        code: 'experiment-running',
        detail: expect.stringContaining('"Trial" is running, and'),
      });
    }
    expect((await post('/levels/collapse', drawnLevel('w1_02', 6, PAIRS))).levels).toEqual(['w1_02']);
    for (const [player] of inArm) {
      expect((await server.http('GET', '/levels/collapse/w1_02', { token: player.token })).body.blocks).toHaveLength(
        12,
      );
    }
  });

  it('counts a return on exactly day 1, once that day is over', async () => {
    const retention = async () => (await settled(path)).context.find(({ key }) => key === 'retention-1').arms;
    clock.advance(DAY);
    await Promise.all([...inArm[0].slice(0, 5), ...inArm[1].slice(0, 20)].map((player) => quit(player, 'w1_01')));
    expect(await retention()).toMatchObject([{ result: { value: null, n: 0 } }, { against: null }]);
    clock.advance(DAY);
    await quit(inArm[0][6], 'w1_01');
    const arms = await retention();
    expect(arms.map(({ result }) => result.value)).toEqual([5 / inArm[0].length, 20 / inArm[1].length]);
    expect(await listed('collapse', arms[1].result.slice)).toHaveLength(20);
  });

  it('counts every arm in retention and activity, and marks its start there', async () => {
    const { items, marks } = await settled('/analytics/collapse/activity');
    expect(items.map(({ active }) => active)).toEqual([141, 25, 1]);
    expect(marks).toContainEqual({
      at: started.startedAt,
      kind: 'experiment',
      label: 'Experiment started',
      note: 'Trial',
    });
    const { returned, slice } = (await get('/analytics/collapse/retention')).days.find(({ day }) => day === 1);
    expect([returned, (await listed('collapse', slice)).length]).toEqual([25, 25]);
  });

  it('keeps arms and results through a restart and a rebuild', async () => {
    const before = { ...(await settled(path)), asOf: expect.any(String) };
    await server.stop();
    expect(await kibitz(['rebuild', '--data', data], { cwd: folder })).toMatchObject({ code: 0 });
    await boot();
    expect(await settled(path)).toMatchObject(before);
    for (const [arm, players] of inArm.entries()) {
      for (const player of players.slice(0, 5))
        expect((await quit(again(player), 'w1_01')).rulesVersion).toBe(base + 1 + arm);
    }
  });

  it('ships an arm once, into History, and leaves a running match as it was', async () => {
    const player = again(inArm[0][0]);
    const running = await player.start('collapse', { level: 'w1_01' });
    expect(await post(`${path}/stop`, { ship: 'C' })).toMatchObject({ code: 'unknown-arm' });
    const answers = await Promise.all([1, 2].map(() => post(`${path}/stop`, { ship: 'B' })));
    for (const answer of answers) {
      expect(answer).toMatchObject({
        status: 'stopped',
        verdict: 'better',
        shipped: { arm: 'B', rulesVersion: base + 3 },
      });
    }
    expect((await get('/rules/collapse/history')).items.slice(0, 2)).toMatchObject([
      { version: base + 3, baseVersion: base, changes: { par: { w1_01: 7 } }, shipped: { experiment: '1', name: 'B' } },
      { version: base },
    ]);
    expect(await player.match(running.id)).toMatchObject({ rulesVersion: base + 1, view: { par: 6 } });
    expect(await player.start('collapse', { level: 'w1_01' })).toMatchObject({
      rulesVersion: base + 3,
      view: { par: 7 },
    });
    expect(await post(`${path}/stop`, { ship: 'A' })).toMatchObject({ code: 'changed-since' });
    expect(await publish('collapse', { twoStarSlack: 4 })).toMatchObject({
      version: base + 4,
      changes: { twoStarSlack: 4 },
    });
  });

  it('counts no day that ended after it stopped', async () => {
    clock.advance(10 * DAY);
    const { arms } = (await settled(path)).context.find(({ key }) => key === 'retention-7');
    expect(arms.map(({ result }) => result.n)).toEqual([0, 0]);
  });

  it('plans the next one from that play', async () => {
    const plan = (asked: string) => get(`/experiments/collapse/plan?${asked}`);
    const retention = await plan('metric=retention-1&effect=0.1');
    // The early player too. Nobody is new this week, so no more can be expected.
    expect(retention).toMatchObject({ baseline: 25 / 141, days: null, playersPerDay: 0 });
    expect(retention.plannedPlayers / retention.fixedPlayers).toBeCloseTo(1.91, 1);
    await Promise.all((await newPlayers(14)).map((player) => quit(player, 'w1_01')));
    await settled(path);
    const [all, half] = [
      await plan('metric=retention-1&effect=0.1'),
      await plan('metric=retention-1&effect=0.1&share=0.5'),
    ];
    expect([all.playersPerDay, half.playersPerDay]).toEqual([2, 1]);
    expect(all.days).toBe(13 + Math.ceil((all.plannedPlayers - 155) / 2) + 1);
    for (const metric of ['three-stars:w1_01', 'clean-solve:w1_01', 'levels-cleared', 'matches']) {
      expect([metric, (await plan(`metric=${metric}`)).baseline]).toEqual([metric, expect.any(Number)]);
    }
    expect((await plan('metric=levels-cleared')).baseline).toBeCloseTo(127 / 155, 9);
    const tooMuch = await plan('metric=clean-solve:w1_01&effect=0.9');
    expect(tooMuch.baseline + tooMuch.effect).toBeCloseTo(1, 9);
    expect(await plan('metric=counter:purple')).toMatchObject({ baseline: 0, plannedPlayers: null });
    expect(await get('/experiments/countdown/plan?metric=retention-7')).toMatchObject({ baseline: null, days: null });
  });
});

describe("an arm's own board", () => {
  const upload = (player: TestPlayer, more: object, ...moves: number[]) =>
    server.http('POST', '/matches/offline', {
      token: player.token,
      body: { game: 'countdown', level: 'a', commandId: String(Math.random()), moves: moves.map(take), ...more },
    });

  it('is played online and offline by that arm alone, and can be shipped after the stop', async () => {
    const { id, baseVersion, arms } = await start(
      'countdown',
      'clean-solve:a',
      { levels: [{ id: 'a', from: 2 }] },
      { share: 0.7 },
    );
    expect(arms[1].levels).toMatchObject([{ id: 'a' }]);
    const byVersion = new Map<number, TestPlayer>();
    for (const player of await newPlayers(60)) {
      const { rulesVersion, view } = (await player.start('countdown', { level: 'a' })) as any;
      expect(view.state).toEqual({ left: rulesVersion === arms[1].rulesVersion ? 2 : 4 });
      byVersion.set(rulesVersion, player);
    }
    expect([...byVersion.keys()].sort()).toEqual([baseVersion, baseVersion + 1, baseVersion + 2]);
    const player = byVersion.get(baseVersion + 2)!;
    expect((await upload(player, { rulesVersion: baseVersion }, 2, 2)).body.code).toBe('board-replaced');
    expect((await upload(player, { rulesVersion: baseVersion + 2 }, 2)).body).toMatchObject({ outcome: 'solved' });
    const path = `/experiments/countdown/${id}`;
    const cleared = (await settled(path)).context.find(({ key }) => key === 'levels-cleared');
    expect(cleared.arms.map(({ result }) => Math.round(result.value * result.n))).toEqual([0, 1]);

    expect(await post(`${path}/stop`)).toMatchObject({ status: 'stopped', shipped: null, shippable: true });
    expect(await version('countdown')).toBe(baseVersion);
    await post(`${path}/stop`, { ship: 'B' });
    expect((await get('/levels/countdown')).items.map((level) => level.id)).toEqual(['a', 'b']);
    expect((await get('/rules/countdown/history')).items[0]).toMatchObject({
      version: baseVersion + 3,
      levelChanges: { items: [{ kind: 'experiment', levels: [{ id: 'a', change: 'replaced' }] }] },
    });
    const match = await byVersion.get(baseVersion)!.start('countdown', { level: 'a' });
    expect(match.view).toMatchObject({ state: { left: 2 } });
  });

  it("is what WordPlay's simulated players think about, and its words are not served", async () => {
    const other = { ...(await get('/levels/wordplay/2')), id: 1 };
    const { id, arms } = await start('wordplay', 'clean-solve:1', { levels: other });
    expect(JSON.stringify(arms)).not.toContain(other.letters);
    await simulate(server.designer, { game: 'wordplay', players: 30, level: '1' });
    const results = await settled(`/experiments/wordplay/${id}?population=simulated`);
    const cleared = results.context.find(({ key }) => key === 'levels-cleared').arms;
    for (const { result } of cleared) expect(result.value).toBeGreaterThan(0.5);
    expect((await get(`/experiments/wordplay/${id}`)).players).toBe(0);
    await post(`/experiments/wordplay/${id}/stop`);
    await publish('wordplay', { giftCoins: 7 });
    expect(await post(`/experiments/wordplay/${id}/stop`, { ship: 'B' })).toMatchObject({ code: 'changed-since' });
  });
});

describe('a game of several seats', () => {
  it('assigns matches, offers no metric of players, and counts a match once it has ended', async () => {
    const arm = { changes: { edgeMinePoints: 9 } };
    expect(await start('mineseeker', 'retention-1', arm)).toMatchObject({ code: 'unknown-metric' });
    const { id, unit, arms } = await start('mineseeker', 'counter:bombs', arm);
    expect(unit).toBe('match');
    const players = await newPlayers(2);
    await players[0].start('mineseeker');
    const versions = [];
    for (let count = 0; count < 30; count++) {
      const duel = await startDuel(server, { players });
      versions.push((await duel.red.match(duel.id)).rulesVersion);
      if (count > 0) await duel.red.send(duel, { type: 'resign' });
    }
    const results = await settled(`/experiments/mineseeker/${id}`);
    expect(results).toMatchObject({ players: 30, counted: 29 });
    const sizes = arms.map(({ rulesVersion }) => versions.filter((each) => each === rulesVersion).length);
    expect(results.arms.map((each) => each.players)).toEqual(sizes);
    expect(Math.min(...sizes)).toBeGreaterThan(0);
    expect(await get('/analytics/mineseeker/bonuses')).toMatchObject({ rulesVersion: 1, matches: 0 });
    expect(await get('/analytics/mineseeker/bonuses?versions=all')).toMatchObject({ rulesVersion: null, matches: 29 });
  });
});

describe('a design that cannot run', () => {
  const level = (id: string, rows: string[]) => JSON.parse(drawnLevel(id, 1, rows));
  it.each([
    ['unknown-metric', 'Choose retention-1', 'fun', {}],
    ['unknown-level', 'no level "w9_09"', 'three-stars:w9_09', {}],
    ['invalid-rules', 'In the arm "B": Collapse Logic has no rule', 'matches', { changes: { luck: 1 } }],
    ['par-below-optimum', 'In the arm "B"', 'matches', { changes: { par: { w1_01: 1 } } }],
    ['level-unsolvable', 'In the arm "B"', 'matches', { levels: [level('w1_01', ['R.B', '...', 'Y..'])] }],
    ['unknown-level', 'not in play', 'matches', { levels: [level('w1_11', ['RR.', '...', '...'])] }],
    ['invalid-body', 'two are called', 'matches', { name: 'a' }],
    ['invalid-body', 'wieght', 'matches', { wieght: 2 }],
    ['invalid-body', 'a list of levels', 'matches', { levels: 'w1_01' }],
  ])('is refused as %s: %s', async (code, words, metric, arm) => {
    expect(await start('collapse', metric, arm)).toMatchObject({ code, detail: expect.stringContaining(words) });
    expect((await get('/experiments/collapse')).items).toHaveLength(1);
  });

  it('is refused for a reported game, and while a change is scheduled', async () => {
    expect((await start('far', 'retention-1', {})).code).toBe('no-experiments');
    await publish('race', {}, { startsAt: '2100-01-01T00:00:00Z' });
    expect((await start('race', 'counter:moves', {})).code).toBe('schedule-pending');
  });
});

it('shows no result when the arms are not the sizes that they should be', async () => {
  const { id, arms } = await start('collapse', 'matches', {});
  // Only one arm's players get as far as a match, as when the other's level crashes their app.
  await Promise.all(
    (await newPlayers(80)).map(async (player) => {
      const { body } = await server.http('GET', '/levels/collapse/w1_01', { token: player.token });
      if (body.rulesVersion === arms[0].rulesVersion) await quit(player, 'w1_01');
    }),
  );
  const results = await settled(`/experiments/collapse/${id}`);
  expect(results).toMatchObject({ verdict: 'sample-ratio-mismatch', winner: null, context: [] });
  expect(results.arms).toMatchObject([{ result: { value: null } }, { players: 0, against: null, timeline: [] }]);
  expect(results.sampleRatio.p).toBeLessThan(0.001);
});
