import { DESIGNER_TOKEN, type TestPlayer } from '../support/api';
import { configOf, testGame } from '../support/config';
import { eventually } from '../support/eventually';
import { kibitz, spawnServer, type SpawnedServer } from '../support/process';

const config = configOf('collapse', 'wordplay', testGame('declared.js'));

let server: SpawnedServer;
let players: TestPlayer[];
const matches = { direct: [] as string[], roundabout: [] as string[], swept: [] as string[] };

const send = (method: string, path: string, body?: object) =>
  server.http(method, path, { token: DESIGNER_TOKEN, body });
const get = async (path: string) => (await send('GET', path)).body;
const preview = async (changes: object) => (await send('POST', '/rules/lightsout/preview', { changes })).body;
const keyed = (items) => Object.fromEntries(items.map((item) => [item.key, item]));

async function behind(slice: string) {
  const { items } = await get(`/matches?game=lightsout&limit=200&slice=${encodeURIComponent(slice)}`);
  return items.map(({ id }) => id).sort();
}

async function play(player: any, level: string, presses: number[]): Promise<string> {
  const match = await player.start('lightsout', { level });
  for (const lamp of presses) await player.send(match, { type: 'press', lamp });
  return match.id;
}

// All 40 solve "ends" within its par: half in two presses, half in four. Ten also solve "three", by one sweep.
beforeAll(async () => {
  server = await spawnServer({ config });
  players = await Promise.all(Array.from({ length: 40 }, () => server.player()));
  await Promise.all(
    players.map(async (player, index) => {
      if (index < 20) matches.direct.push(await play(player, 'ends', [0, 4]));
      else matches.roundabout.push(await play(player, 'ends', [2, 2, 0, 4]));
      if (index < 10) matches.swept.push(await play(player, 'three', [1]));
    }),
  );
  await eventually(async () => expect((await get('/analytics/lightsout/bonuses')).behind).toBe(false));
});
afterAll(() => server?.stop());

describe('a game that only declares its parts', () => {
  it('is described by the server', async () => {
    expect((await get('/server')).games.at(-1)).toMatchObject({
      id: 'lightsout',
      seats: { min: 1, max: 1 },
      rules: { properties: { sweepPoints: { maximum: 100, description: 'Points for such a press.' } } },
      affects: { pars: 'score', mostPresses: 'play' },
      has: { difficulty: true, bonuses: true, achievements: true, simulation: false },
      par: { rule: 'pars' },
      thresholds: [{ rule: 'sweepMinimum', label: 'Sweep minimum' }],
      leaderboard: { by: 'score', label: 'Stars' },
    });
  });

  it('gets difficulty, a funnel and a page for each level', async () => {
    expect((await get('/analytics/lightsout/difficulty')).items).toMatchObject([
      { level: 'three', players: 10, difficulty: 0, cleared: 10, movesOverOptimum: 0 },
      { level: 'ends', players: 40, difficulty: 0, cleared: 40, movesOverOptimum: 1 },
    ]);
    const { bars } = keyed((await get('/analytics/lightsout/levels/ends')).charts).moves;
    expect(bars.slice(0, 3)).toMatchObject([{ label: '2', value: 20 }, { value: 0 }, { label: '4', value: 20 }]);
    expect(await behind(bars[2].slice)).toEqual(matches.roundabout.toSorted());
  });

  it('gets advice on the pars of its own levels', async () => {
    expect((await get('/analytics/lightsout/pars?target=0.3')).items).toMatchObject([
      { level: 'three', verdict: 'too-few-players' },
      { level: 'ends', verdict: 'change', currentPar: 4, current: 1, par: 2, achieved: 0.5 },
    ]);
    expect((await get('/analytics/lightsout/attention?target=0.3')).items).toMatchObject([
      { kind: 'par', level: 'ends' },
    ]);
    expect((await get('/analytics/collapse/pars')).items.map(({ level }) => level)).not.toContain('ends');
    expect(await get('/analytics/wordplay/pars')).toMatchObject({ status: 404, code: 'no-par' });
  });

  it('gets charts of its stars, bonuses and other counters, with the matches behind them', async () => {
    const answer = await get('/analytics/lightsout/bonuses');
    const { stars, points, types, counters } = keyed(answer.sections);
    expect(answer).toMatchObject({ matches: 50, players: 40 });
    expect(stars.figures).toMatchObject([{ value: 1, n: 50 }]);
    expect(points.figures).toMatchObject([{ key: 'pointsPerMatch', value: 2 }]);
    expect(types.figures).toMatchObject([{ key: 'pays:sweep', value: 0.2 }]);
    expect(counters.figures).toMatchObject([{ label: 'Best sweep per match', value: 2.2 }]);
    expect(await behind(types.figures[0].slice)).toEqual(matches.swept.toSorted());
  });

  it('gets a sweep of its threshold', async () => {
    const { curve } = await get('/analytics/lightsout/threshold?rule=sweepMinimum');
    expect(curve.map(({ threshold, value }) => [threshold, value])).toEqual([
      [1, 1],
      [2, 1],
      [3, 0.2],
    ]);
  });

  it('counts a match once in a preview, whether its stars change, its points, or both', async () => {
    expect(await preview({ pars: { ends: 2 } })).toMatchObject({ changedMatches: 20, after: { threeStars: 30 } });
    expect(await preview({ pars: { ends: 2 }, sweepPoints: 5 })).toMatchObject({
      changedMatches: 30,
      before: { stars: 150, bonusPoints: 100 },
      after: { stars: 110, bonusPoints: 50 },
    });
    expect(await preview({ pars: { ends: 2 }, sweepMinimum: 2 })).toMatchObject({ changedMatches: 40 });
  });

  it.each([
    [{ mostPresses: 3 }, 'needs-simulation', 'changes play itself'],
    [{ coinsPerSolve: 3 }, 'needs-simulation', 'is not scored by anything that the game declares'],
    [{ pars: { ends: 1 } }, 'par-below-optimum', 'pars.ends: 1 is below the optimum'],
    [{ pars: { w1_01: 9 } }, 'unknown-level', 'pars.w1_01'],
  ])('refuses to preview %j', async (changes, code, words) => {
    expect(await preview(changes)).toMatchObject({ code, detail: expect.stringContaining(words) });
  });

  it('gets a leaderboard, achievements and totals on a profile', async () => {
    const { total, items } = await get('/leaderboards/lightsout');
    expect([total, items[0].score, items[10].score, items[10].rank]).toEqual([40, 6, 3, 11]);
    const { games, achievements } = await get(`/players/${players[0].id}`);
    expect(games.lightsout).toMatchObject({ standing: { rank: 1 }, totals: [{ label: 'Points', value: 10 }] });
    expect(achievements.filter(({ id }) => id === 'first-solve')).toMatchObject([
      { game: 'collapse', progress: 0 },
      { game: 'lightsout', progress: 1 },
    ]);
    const { charts } = keyed((await get('/analytics/achievements')).sections).lightsout;
    expect(charts[0].bars).toMatchObject([{ label: 'Dark', value: 1, n: 40 }]);
  });

  it('shows what was predicted of a publication beside what followed', async () => {
    await send('POST', '/rules/lightsout', { baseVersion: 1, changes: { pars: { ends: 2 }, sweepMinimum: 2 } });
    await play(await server.player(), 'ends', [2, 2, 0, 4]);
    await eventually(async () => {
      const { items, defaults } = await get('/rules/lightsout/history');
      expect(defaults).toEqual({ pars: { three: 1, ends: 4 } });
      expect(items[0].inForce).toContainEqual({ rule: ['pars', 'ends'], before: 4, after: 2 });
      expect(keyed(items[0].prediction.figures)).toMatchObject({
        'three-stars:ends': { before: { value: 1 }, after: { value: 0.5 }, observed: { value: 0, n: 1 } },
        'points:sweep': { before: { value: 2 }, after: { value: 18 }, observed: { value: 20, n: 1 } },
      });
    });
  });

  it('has read models that a fresh fold of the log equals', async () => {
    const { stdout, code } = await kibitz(['verify', '--data', server.data, '--config', config]);
    expect([code, stdout]).toEqual([0, expect.stringContaining('The read models equal a fresh fold')]);
  });
});
